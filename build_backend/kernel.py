"""What the kernel is made of, for each build of it. Importing this needs no library."""

PACKAGE = "patience_widget.solver.kernel"
MODULES = (
    *("search", "canfield", "klondike", "ways", "piles", "keys", "costs", "general"),
    *("single_cards", "shortcut_piles", "shortcut_costs", "shortcuts"),
    *("rollout_piles", "rollouts"),
)

DIRECTIVES = {
    "language_level": 3,
    # The C types are in the .pxd files, and those of locals are inferred from them.
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    # The modules hold only constants, and a search belongs to the call that made it.
    "freethreading_compatible": True,
}

# Memoryviews need the buffer protocol, which joined the stable ABI in Python 3.11.
STABLE_ABI_SINCE = (3, 11)
STABLE_ABI_MACROS = {"Py_LIMITED_API": "0x030B0000", "CYTHON_LIMITED_API": "1"}
