from playbench.workers.child import serve

serve()
