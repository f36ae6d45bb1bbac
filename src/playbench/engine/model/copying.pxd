# Types for the compiler. Without it, copying.py runs as it is.

cimport cython

@cython.locals(marks=list, number=Py_ssize_t)
cpdef copy_value(value, dict memo)

cdef _copy_pile(pile, state)

@cython.locals(cards=list, number=Py_ssize_t)
cdef _copy_piles(state, made, dict memo)
