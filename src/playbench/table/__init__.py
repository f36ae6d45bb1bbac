"""The browser table. The server holds seats and sockets; rules run only in its workers."""
