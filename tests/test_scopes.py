import pytest

from memkit import Memory
from memkit.checkout import normalise_origin
from tests.helpers import current, git, make_repo, texts


@pytest.fixture
def repo(tmp_path):
    return make_repo(tmp_path / "repo", "https://me:hunter2@git.invalid/Team/App.git")


@pytest.fixture
def inside(db, repo):
    with Memory(db, folder=str(repo)) as memory:
        yield memory


@pytest.mark.parametrize(
    "url",
    [
        "git@git.invalid:Team/App.git",
        "ssh://git@git.invalid:2222/team/app",
        "https://me:pa/ss@git.invalid/team/app.git/",
        "https://git.invalid/team/app?token=x",
    ],
)
def test_a_remote_has_one_name_without_credentials(url):
    assert normalise_origin(url, "/") == "git.invalid/team/app"


def test_reads_see_global_this_repo_and_this_branch(inside, memory, repo):
    for scope in ("global", "repo", "branch", "other"):
        inside.add(f"note-{scope}", scope=scope)
    assert current(inside) == ["note-branch", "note-global", "note-repo"]
    assert current(memory) == ["note-global"]
    assert current(memory, scope="repo:git.invalid/team/app") == ["note-repo"]
    git(repo, "switch", "-c", "feature/x")
    assert sorted(texts(inside.search("note"))) == ["note-global", "note-repo"]


def test_a_narrower_fact_hides_a_wider_one_only_there(inside, memory):
    wide = inside.add("The default branch is main")
    narrow = inside.add("The default branch is trunk", scope="repo")
    assert (narrow.superseded, narrow.shadowed) == ([], [wide.id])
    assert texts(inside.search("default branch")) == ["The default branch is trunk"]
    assert texts(memory.search("default branch")) == ["The default branch is main"]
    inside.forget(narrow.id)
    assert current(inside) == ["The default branch is main"]


@pytest.mark.parametrize("scope", ["repo", "branch"])
def test_a_newer_global_fact_disputes_a_narrower_one(inside, memory, scope):
    narrow = inside.add("The default branch is trunk", scope=scope)
    assert memory.add("The default branch is main").disputed == [narrow.id]
    assert len(current(inside)) == 2


def test_named_scopes_stand_apart(memory):
    for scope, city in (("red", "Oslo"), ("blue", "Lima"), ("global", "Pune")):
        assert memory.add(f"Region is {city}", scope=scope).related == {}
    assert texts(memory.search("region", scope="red")) == ["Region is Oslo"]


def test_worktrees_of_a_repo_with_no_remote_share_its_facts(db, tmp_path):
    repo, tree = make_repo(tmp_path / "local"), tmp_path / "tree"
    git(repo, "worktree", "add", str(tree))
    (tree / "src").mkdir()
    with Memory(db, folder=str(repo)) as main, Memory(db, folder=str(tree / "src")) as linked:
        main.add("first", scope="repo")
        linked.add("second", scope="repo")
        assert current(linked) == ["first", "second"]
        git(repo, "worktree", "remove", "--force", str(tree))
        assert current(main) == ["first", "second"]
