import sys

PSIONCRIB = [sys.executable, "-m", "psioncrib"]


def written(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )
