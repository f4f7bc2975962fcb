cimport cython

from .canfield cimport CanfieldSearch
from .search cimport i64

cdef i64 LINKS, WORDS

@cython.locals(parent=i64, at=i64)
cpdef tuple way_to(CanfieldSearch search, i64 node)
cpdef void enter(CanfieldSearch search, i64 first, i64 second, i64 third, i64 step)
@cython.locals(node=i64, first=i64)
cpdef i64 first_showing(CanfieldSearch search, i64 cards)
@cython.locals(node=i64, at=i64)
cpdef list direct_stops(CanfieldSearch blind, CanfieldSearch later, i64 most)
