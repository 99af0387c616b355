"""Tools for Psion Series 3 OPL files, and the 1994 Psion cribbage game."""

__version__ = "1.2.0"

# Nothing is imported here, not even `typing`: until `__main__` runs, Ctrl-C gives a traceback.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from psioncrib.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The API is imported when it is first used, so that each command loads only its part."""
        import importlib.util

        # Python also asks here for a subpackage that has not been imported yet.
        is_module = importlib.util.find_spec(f"{__name__}.{name}") if name.isidentifier() else None
        if not is_module:
            api = importlib.import_module("psioncrib.api")
            if name in ("__all__", *api.__all__):
                return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
