import subprocess


def texts(facts_or_hits):
    return [one.text for one in facts_or_hits]


def current(memory, **choices):
    return sorted(texts(memory.list(**choices)))


def git(folder, *args):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *args], cwd=folder, check=True, capture_output=True)


def make_repo(folder, origin=None):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-b", "main")
    git(folder, "commit", "--allow-empty", "-m", "First")
    if origin:
        git(folder, "remote", "add", "origin", origin)
    return folder


def traces(db, word):
    """The files beside the store in which a word can be found, compressed or not."""
    import gzip

    def content(path):
        return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()

    files = (path for path in db.parent.rglob("*") if path.is_file())
    return [path.name for path in files if word.lower().encode() in content(path).lower()]
