"""Command lines as agents type them. They are only ever read, never run."""

import pytest

from memkit.agents.guards import decide

RULES = '[guard]\nbranch_pattern = "(feat|fix)/"\ndraft_prs = true\ngate_outbound = true\n'


def lines(text):
    return [line.strip().replace("⏎", "\n") for line in text.strip().splitlines()]


DISGUISES = lines(r"""
    CMD
    cd app && CMD
    make test || CMD; echo done
    true⏎CMD
    # it's a comment \⏎CMD
    echo a⏎\CMD
    (cd app; CMD)
    { CMD; } 2>&1 | tail -3
    CMD >/dev/null 2>&1 &
    ls | CMD
    ! CMD
    if true; then CMD; fi
    for i in 1 2; do CMD; done
    while read x; do CMD; done < list
    case $x in a) CMD ;; esac
    go() { CMD; }; go
    echo "result: $(CMD)"
    echo `date` `CMD`
    out=$(CMD)
    export OUT="$(CMD)"
    echo ${x:-$(CMD)}
    diff <(CMD) file
    [[ -n $(CMD) ]]
    A=1 B="x y" CMD
    env -i -u HOME A=1 CMD
    env -S 'CMD'
    /usr/bin/CMD
    "$HOME"/bin/CMD
    sudo -u deploy -E CMD
    command CMD
    exec CMD
    time CMD
    time { CMD; }
    time (CMD)
    timeout -k 5 30s CMD
    nohup nice -n 5 CMD &
    echo x | xargs -I{} CMD
    find . -name .git -execdir CMD \;
    uv run --with x CMD
    mise exec node@20 -- CMD
    bash -c 'CMD'
    /bin/sh -lc "cd $DIR && CMD"
    bash -euo pipefail -c 'CMD'
    bash +x -c -- $'true\nCMD'
    sudo sh -c "bash -c 'CMD'"
    eval "CMD"
    eval CMD
    trap 'CMD' EXIT
    bash <<'EOF'⏎set -e⏎CMD⏎EOF
    cd app && bash -s <<EOF⏎  CMD⏎EOF
    cat <<'EOF' | sh⏎CMD⏎EOF
    sh <<< 'CMD'
    echo 'CMD' | bash
    cat > notes <<EOF && CMD⏎text⏎EOF
    cat > notes <<'EOF'⏎it's text⏎EOF⏎CMD
    git commit -F - <<'EOF' 2>&1 | tail -1 && CMD⏎text⏎EOF
    cat <<'EOF' > notes; CMD⏎text⏎EOF
    "$SHELL" -c 'CMD'
    cat <<EOF⏎  $(CMD)⏎EOF
    cat <<EOF⏎Title⏎  $(CMD)⏎EOF
    cat <<EOF⏎Run `CMD` next⏎EOF
    git submodule foreach --recursive 'CMD'
""")

QUOTATIONS = lines(r"""
    echo "CMD"
    echo CMD
    echo 'x; CMD' > notes.txt
    echo "\$(CMD) \`CMD\`"
    echo '$(CMD)'
    ls # && CMD
    git commit -m "Never run CMD"
    git commit -m "First line⏎⏎CMD"
    git commit -m "$(cat <<'EOF'⏎Don't (ever) run `CMD`⏎⏎CMD⏎EOF⏎)"
    cat > run.sh <<'EOF'⏎CMD⏎$(CMD)⏎EOF
    cat > run.sh <<EOF⏎CMD⏎  $HOME \`CMD\`⏎EOF
    grep -rn "CMD" docs | head
    bash -c 'echo "CMD"'
    python3 - <<'PY'⏎print("CMD")⏎PY
    python3 - <<'PY' 2>&1 | tail -5; echo done⏎print("CMD")⏎PY
    gh pr create --draft --title x --body "then CMD"
""")

DENIED = lines(r"""
    git checkout -b wip origin/main
    git checkout -qbwip
    git checkout -B wip
    git checkout origin/main -b wip
    git checkout --orphan=wip
    git checkout --orph wip
    git checkout -t origin/wip
    git checkout -b my-feat/x
    git -C ../app -c user.name=x --no-pager checkout -b wip
    git --git-dir .git switch -c wip
    git switch --create wip
    git switch --cre=wip
    git switch -fC wip
    git switch --orphan wip
    git branch wip
    git branch -f wip HEAD~1
    git branch --track wip origin/main
    git branch -m wip
    git branch -M feat/x wip
    git branch --copy feat/x wip
    git worktree add -b wip ../feat/x
    git worktree add ../wip
    git stash branch wip
    git update-ref refs/heads/wip HEAD
    git check"out" -b 'w'ip
    git check\⏎out \⏎  -b wip
    git checkout 2>/dev/null -b wip
    git checkout -b feat/ok && git checkout -b wip
    git push -f && git checkout -b wip
    gh issue develop 12 --name wip
    gh api repos/o/r/git/refs -f ref=refs/heads/wip -f sha=abc
    gh pr create
    gh pr new --fill
    gh -R o/r pr create --fill
    gh pr create --draft=false
    gh pr create --title --draft
    gh pr create -t "$TITLE" --body "use --draft"
    gh pr create --title x --body "$(cat <<'EOF'⏎--draft⏎EOF⏎)"
    gh pr create --body-file - <<'EOF'⏎--draft⏎EOF
    gh pr create --fill # --draft
    gh pr create --fill && echo --draft
    gh api repos/o/r/pulls -f title=x -f head=a -f base=b
    gh api -X POST "repos/$REPO/pulls" -F draft=false
    gh api graphql -f query='mutation { createPullRequest(input: {}) { id } }'
    glab mr create -d "description"
    curl -d '{"title": "x"}' https://api.github.com/repos/o/r/pulls
    git push -o merge_request.create
""")

ASKED = lines(r"""
    git push --force
    git push origin main -f
    git push -uf origin main
    git push --force-with-lease=main:abc origin
    git push --force-w
    git push origin +main
    git push origin "+HEAD:$BRANCH"
    git push --mirror
    git push origin --delete old
    git push origin :old
    git push >log 2>&1 --force
    git push $FLAGS origin main
    git "$ACTION" --force
    git -c alias.p='push -f' p
    git checkout -b "$NAME"
    git switch -c feat/$(date +%s)
    git branch `cat name`
    echo wip | xargs git checkout -b
    $GIT push --force
    $(which gh) pr merge 3
    $COMMAND
    eval "$NEXT"
    bash -c "$(cat step)"
    cat step | sh
    git push 'unfinished
    git send-email 0001.patch
    gh pr create $FLAGS
    gh pr create --draft=$DRAFT
    gh pr merge 12 --squash --auto
    gh pr -R o/r merge -d
    gh pr ready
    gh pr comment 3 --body hi
    gh pr review --approve
    gh pr close 3 --comment bye
    gh issue create -t x
    gh release create v1
    gh release edit v1 --draft=false
    gh api -XPUT repos/o/r/pulls/3/merge
    gh api --method=put /repos/{owner}/{repo}/pulls/$N/merge
    gh api repos/o/r/issues/3/comments -f body=hi
    gh api repos/o/r/pulls --input body.json
    gh api -X PATCH repos/o/r/git/refs/heads/main -F force=true
    gh api graphql -f query='mutation { markPullRequestReadyForReview(input: {}) { id } }'
    gh api graphql -F query=@change.graphql
    gh api -X POST "$URL"
    glab mr merge 3
    glab mr update 3 --ready
    glab api -X PUT projects/1/merge_requests/3/merge
    npm publish --access public
    npm -w pkg publish
    pnpm -r --filter web publish
    pnpm -w publish
    yarn workspace web npm publish
    npx -y semantic-release@24
    cargo +stable publish -p core
    python3 -m twine upload dist/*
    uv publish
    poetry publish --build
    gem push x.gem
    docker push registry.invalid/app:1
    docker buildx build --push -t app .
    ./gradlew clean :lib:publish
    mvn -B clean deploy
    curl -X POST --json '{"text": "hi"}' https://hooks.slack.com/services/x
    echo hi | mail -s subject someone@example.invalid
""")

EVERYDAY = lines(r"""
    git status && git diff --stat
    git checkout main
    git checkout "$BRANCH"
    git checkout -
    git checkout -- -b wip
    git checkout -b feat/login origin/main
    git checkout -t origin/fix/typo
    git switch main
    git switch --detach v1
    git switch -c fix/a --track origin/main
    git branch
    git branch -vv
    git branch -a | grep wip
    git branch --list 'wip*'
    git branch -r --contains HEAD
    git branch --merged main
    git branch --sort -committerdate --format '%(refname)'
    git branch --show-current 2>/dev/null
    git branch -D wip
    git branch -u origin/wip wip
    git branch --set-upstream-to=origin/wip wip
    git branch -m wip feat/x
    git branch feat/x wip
    git branch --merged | grep -v main | xargs git branch -d
    git worktree list
    git worktree add ../wip main
    git worktree add --detach ../wip
    git worktree add ../wip -b feat/x
    git stash push -m branch
    git merge origin/main
    git push
    git push -u origin HEAD --follow-tags
    git push origin feat/c++
    git push -u origin "$(git branch --show-current)"
    git push origin `git rev-parse --abbrev-ref HEAD`
    git push origin "feat/$NAME"
    git push --dry-run --force
    git push --help
    git push origin main && rm -f log
    git fetch -f origin +main:main
    git -C "$DIR" log --grep push -1
    git show HEAD@{1} stash@{0}
    gh pr create --draft --fill
    gh pr create -fd
    gh pr create -t "$TITLE" -b "$(cat body)" -d
    gh pr create --body-file - --draft <<'EOF'⏎text⏎EOF
    gh pr create --help
    gh pr view "$N" --json mergeable
    gh pr list --search merge
    gh pr checkout 12
    gh pr ready --undo
    gh run watch $ID
    gh api repos/o/r/pulls/3/comments --jq '.[].body'
    gh api -X GET repos/o/r/pulls -f state=open
    gh api repos/o/r/pulls/3/merge
    gh api repos/o/r/pulls -f title=x -F draft=true
    gh api graphql -f query='query($n: Int!) { viewer { login } }' -F n="$N"
    glab mr create --draft
    glab mr create --title "Draft: x"
    npm publish --dry-run
    npm install publish
    npm run build -- "$TARGET"
    docker build -t app . && docker run app push
    cargo test publish
    curl -s https://api.github.com/repos/o/r/releases
    curl -d x=1 "$URL"
    command -v mail
    $PYTHON -m pytest "$FILE"
    "$VENV/bin/python"
    ${EDITOR:-vi} "$FILE"
    eval "$(ssh-agent -s)"
    eval "$(pyenv init -)" && pytest
    bash scripts/test.sh "$@"
    source .venv/bin/activate
    find . -name '*.py' | xargs grep -l push
    find . -name '*.sh' -exec bash -n {} \;
    ls *.txt | xargs -I{} sh -c 'wc -l {}'
    for f in *.py; do echo "${f%.py}: $(wc -l < "$f") $((1 + 2))"; done
    awk '{print $1}' file | sort | uniq -c
    cat <<A <<B⏎$x⏎A⏎b⏎B
""")


@pytest.fixture
def action(tmp_path):
    (tmp_path / ".memkit.toml").write_text(RULES)

    def of(command):
        decision = decide("Bash", command, str(tmp_path))
        return decision and decision.action

    return of


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_command_counts_wherever_it_would_run(action, disguise):
    assert action(disguise.replace("CMD", "git checkout -b wip")) == "deny"
    assert action(disguise.replace("CMD", "gh pr merge 3")) == "ask"
    assert action(disguise.replace("CMD", "git checkout -b feat/x")) is None


@pytest.mark.parametrize("quotation", QUOTATIONS)
def test_quoted_text_does_not_count(action, quotation):
    assert action(quotation.replace("CMD", "git push --force")) is None


@pytest.mark.parametrize("command", DENIED)
def test_denied(action, command):
    assert action(command) == "deny"


@pytest.mark.parametrize("command", ASKED)
def test_asked(action, command):
    assert action(command) == "ask"


@pytest.mark.parametrize("command", EVERYDAY)
def test_everyday_commands_raise_no_alarm(action, command):
    assert action(command) is None
