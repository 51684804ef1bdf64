"""Lessons, and prompts and errors that each should or should not bring up. Model-labelled."""

# A lesson, what was typed or printed, and the command if that is an error.
RELEVANT = [
    ("Staging Postgres listens on 5433", "which port does staging postgres use?", ""),
    ("Deploys go through the release pipeline", "how do I deploy?", ""),
    ("Migrations must be reversible", "Add a migration for the orders table", ""),
    (
        "retryInvoiceUpload lives in src/billing/upload_queue.py",
        "please add logging to retryInvoiceUpload and tell me what else calls it",
        "",
    ),
    ("发票服务每周五部署到东京机房", "发票服务什么时候部署?", ""),
    (
        "On ModuleNotFoundError, activate the virtualenv first",
        'Exit code 1\nTraceback (most recent call last):\n  File "/srv/app/manage.py", line 8, in '
        "<module>\n    from django.core.management import execute_from_command_line\n"
        "ModuleNotFoundError: No module named 'django'",
        "python manage.py runserver",
    ),
    (
        "When npm install fails with ERESOLVE, use --legacy-peer-deps",
        "Exit code 1\nnpm ERR! code ERESOLVE\nnpm ERR! ERESOLVE unable to resolve dependency tree\n"
        "npm ERR! While resolving: shop@1.0.0\nnpm ERR! Found: react@18.2.0\nnpm ERR! A complete "
        "log of this run can be found in: /home/ana/.npm/_logs/debug-0.log",
        "npm install",
    ),
    (
        "If the Docker daemon is unreachable, start colima",
        "Exit code 1\nCannot connect to the Docker daemon at unix:///var/run/docker.sock. "
        "Is the docker daemon running?",
        "docker compose up",
    ),
    (
        "The test database needs `make db-up` before it accepts a connection on port 5433",
        'Exit code 2\npsql: error: connection to server at "localhost" (127.0.0.1), port 5433 '
        "failed: Connection refused\n\tIs the server running on that host and accepting TCP/IP "
        "connections?",
        "psql -p 5433",
    ),
    (
        "EADDRINUSE means that an old dev server is still running; stop it with make stop",
        "Exit code 1\nnode:events:496\n      throw er; // Unhandled 'error' event\n"
        "Error: listen EADDRINUSE: address already in use :::3000\n    at Server.setupListenHandle "
        "[as _listen2] (node:net:1897:16)\n    at listenInCluster (node:net:1945:12)",
        "npm run dev",
    ),
    (
        "pnpm is installed through corepack",
        "Exit code 127\nbash: pnpm: command not found",
        "pnpm i",
    ),
    (
        "A rejected push needs git pull --rebase, never a merge",
        "Exit code 1\n ! [rejected]        main -> main (fetch first)\nerror: failed to push some "
        "refs to 'origin'\nhint: Updates were rejected because the remote contains work that you "
        "do not have locally.",
        "git push",
    ),
]

UNRELATED = [
    ("yes, go ahead", ""),
    ("thanks, that looks good", ""),
    ("please fix the error in this file", ""),
    ("continue", ""),
    ("what is the capital of Peru?", ""),
    ("Write a haiku about autumn leaves falling on a quiet server room", ""),
    ("make the logo a bit bigger and move it to the left", ""),
    ("Exit code 1", "false"),
    ("Exit code 2\nls: cannot access 'notes.txt': No such file or directory", "ls notes.txt"),
    ("Exit code 127\nbash: line 1: ffmpeg: command not found", "ffmpeg -i a.mov a.mp4"),
    ("String to replace not found in file.", ""),
    (
        'Exit code 1\nTraceback (most recent call last):\n  File "/srv/app/stats.py", line 12, in '
        "mean\n    return total / len(items)\nZeroDivisionError: division by zero",
        "python stats.py",
    ),
]
