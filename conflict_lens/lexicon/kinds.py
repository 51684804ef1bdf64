"""What sort of thing a word names, and what part of life it belongs to.

Two values of one kind compete for a slot: a switch to one database ends the use of another.
"""

from .notation import labelled, words

KINDS = labelled(
    {
        "database": """postgres mysql mariadb sqlite mongodb dynamodb cassandra cockroachdb oracle
            mssql couchdb firestore supabase planetscale neo4j clickhouse duckdb spanner""",
        "warehouse": "snowflake bigquery redshift databricks",
        "cache": "redis memcached valkey dragonfly varnish",
        "queue": "kafka rabbitmq sqs nats pulsar celery sidekiq dramatiq rq bullmq activemq",
        "search": "elasticsearch opensearch solr algolia meilisearch typesense",
        "code": """python javascript typescript java kotlin swift rust golang ruby php perl scala
            elixir erlang haskell ocaml clojure c c++ c# f# dart lua zig julia nim objective-c""",
        "runtime": "node deno bun",
        "framework": """django flask fastapi rails laravel express fastify nestjs phoenix sinatra
            symfony""",
        "frontend": "react vue angular svelte solidjs ember preact htmx next.js nuxt remix astro",
        "styling": "tailwind bootstrap sass scss styled-components bulma",
        "bundler": "webpack vite rollup esbuild parcel turbopack rspack gulp",
        "builder": "maven gradle bazel cmake meson",
        "packager": "npm yarn pnpm pip poetry uv pipenv conda pdm",
        "runner": "jest vitest mocha jasmine pytest unittest nose rspec minitest junit testng",
        "e2e": "cypress playwright selenium puppeteer",
        "linter": "eslint tslint biome flake8 pylint ruff rubocop",
        "formatter": "prettier yapf autopep8",
        "checker": "mypy pyright",
        "orm": "prisma drizzle sequelize typeorm sqlalchemy hibernate knex",
        "ci": "jenkins circleci travis buildkite teamcity github-actions gitlab-ci drone bamboo",
        "forge": "github gitlab bitbucket gitea codeberg sourcehut",
        "vcs": "git svn mercurial perforce",
        "cloud": """aws gcp azure heroku vercel netlify digitalocean hetzner linode ovh fly.io
            railway cloudflare""",
        "provisioner": "terraform opentofu pulumi cloudformation ansible puppet cdk",
        "container": "docker podman",
        "orchestrator": "kubernetes nomad ecs swarm",
        "proxy": "nginx caddy traefik haproxy envoy",
        "monitor": "datadog sentry grafana prometheus splunk honeycomb rollbar bugsnag",
        "payments": "stripe paddle paypal braintree adyen",
        "mailer": "sendgrid mailgun postmark ses mailchimp substack beehiiv convertkit",
        "identity": "auth0 okta keycloak cognito clerk",
        "protocol": "graphql grpc soap trpc",
        "format": "json yaml toml xml csv parquet protobuf avro markdown pdf",
        "hash": "bcrypt argon2 argon2id scrypt pbkdf2 md5 sha1 sha256",
        "editor": """vim neovim nvim emacs vscode sublime atom helix zed nano intellij pycharm
            webstorm eclipse xcode textmate jetbrains""",
        "shell": "bash zsh nushell powershell",
        "terminal": "iterm iterm2 alacritty kitty wezterm ghostty",
        "os": """linux windows macos mac pc ubuntu debian fedora arch centos alpine nixos freebsd
            rhel ios""",
        "browser": "chrome firefox safari brave opera vivaldi chromium",
        "chat": "slack discord mattermost zulip telegram whatsapp irc",
        "meetings": "zoom google-meet skype webex jitsi",
        "tracker": "jira trello asana clickup youtrack basecamp todoist",
        "notes": "notion obsidian evernote onenote roam logseq confluence",
        "design": "figma sketch penpot photoshop illustrator canva",
        "storage": "dropbox icloud onedrive backblaze s3 gcs nextcloud",
        "vault": "1password lastpass bitwarden keepass dashlane",
        "mailbox": "gmail outlook fastmail protonmail thunderbird",
        "streaming": "netflix hulu hbo disney+",
        "player": "spotify apple-music tidal deezer pandora",
        "phone": "iphone android pixel galaxy oneplus samsung nokia fairphone",
        "laptop": "macbook thinkpad chromebook xps dell lenovo imac",
        "body": "sedan hatchback suv pickup truck van minivan coupe wagon convertible",
        "car": """toyota honda
            ford tesla bmw audi volvo mazda subaru nissan kia hyundai volkswagen vw mercedes skoda
            peugeot renault fiat jeep chevy lexus porsche civic corolla camry prius rivian""",
        "transport": "bus tram subway metro bike scooter motorcycle motorbike vespa ferry cycle",
        "drink": """coffee tea espresso latte cappuccino americano macchiato cortado mocha matcha
            chai cold-brew decaf juice soda cola lemonade kombucha smoothie cocoa caffeine""",
        "alcohol": "alcohol beer wine whisky whiskey vodka gin rum cider cocktail booze",
        "milk": "milk dairy cheese yogurt lactose",
        "meat": "meat beef pork chicken steak bacon fish seafood sushi shellfish burger lamb",
        "sport": """tennis padel squash badminton football soccer basketball baseball rugby cricket
            hockey golf volleyball yoga pilates crossfit boxing judo karate pickleball rowing
            running cycling swimming climbing jogging weightlifting""",
        "instrument": "piano guitar violin cello drum bass flute saxophone trumpet ukulele viola",
        "genre": "jazz rock pop classical metal techno hip-hop folk blues punk",
        "books": "fiction non-fiction nonfiction kindle ebook audiobook paperback novel",
        "pet": "dog cat puppy kitten rabbit hamster parrot retriever labrador beagle terrier",
        "language": """english spanish french german italian portuguese dutch russian polish
            ukrainian swedish norwegian danish finnish greek turkish arabic hebrew hindi mandarin
            chinese cantonese japanese korean vietnamese thai czech hungarian romanian catalan""",
        "nationality": """american canadian british irish scottish welsh australian mexican
            brazilian indian nigerian kenyan egyptian swiss austrian belgian european asian african
            muslim jewish catholic hindu buddhist""",
        "currency": "usd eur gbp jpy chf cad aud sek nok inr dollar euro",
        "profession": """engineer developer programmer designer teacher nurse lawyer chef analyst
            scientist researcher consultant architect writer journalist accountant contractor
            freelancer employee intern student professor pilot barista manager director vp cto ceo
            principal pharmacist electrician plumber photographer translator agent lead specialist
            coordinator administrator associate officer technician assistant executive strategist
            marketer recruiter clerk cashier waiter driver mechanic surgeon doctor lecturer
            librarian producer tester apprentice paramedic""",
        "dwelling": "apartment house condo studio cottage dorm townhouse bungalow loft",
        "organization": """inc inc. corp corp. ltd llc gmbh labs industries systems technologies
            logistics analytics robotics holdings software solutions partners corporation""",
        "region": """europe asia africa america australia oceania usa us uk england scotland wales
            ireland britain france germany spain portugal italy netherlands belgium switzerland
            austria poland czechia hungary romania bulgaria greece turkey ukraine russia sweden
            norway denmark finland iceland estonia latvia lithuania croatia serbia canada mexico
            brazil argentina chile peru colombia india pakistan china japan korea taiwan vietnam
            thailand indonesia malaysia philippines zealand egypt morocco nigeria kenya ghana
            israel iran california texas florida oregon colorado ohio illinois massachusetts
            arizona nevada utah michigan ontario quebec bavaria catalonia scandinavia states""",
        "street": "street road avenue lane boulevard square quay",
        "social": "instagram twitter facebook linkedin tiktok mastodon bluesky youtube reddit",
        "department": "engineering marketing sales finance legal hr operations ops management",
        "timezone": "utc gmt pst pdt mst mdt cst cdt edt cet cest eet bst jst aest local-time",
        "season": "spring summer autumn winter",
        "setting": """production staging development qa locally weekday weekend sandbox""",
    }
)

# Companies that people join as staff rather than as members or subscribers.
EMPLOYERS = words("""google alphabet microsoft apple amazon meta openai anthropic deepmind nvidia
    intel amd ibm oracle sap salesforce adobe cisco qualcomm samsung sony siemens bosch philips
    tesla spacex boeing airbus stripe shopify atlassian datadog cloudflare databricks snowflake
    palantir deloitte pwc kpmg accenture mckinsey bain jpmorgan infosys pfizer unilever""")

# Kinds whose members are often used side by side, even for one purpose.
COEXISTING = words("""code format os browser sport instrument genre books pet language meat drink
    alcohol milk setting season social url path nationality region organization streaming linter
    storage monitor profession""")

# A change in one part of life casts doubt on what was known about that part.
TOPICS = labelled(
    {
        "work": """job employer career profession title role promote demote resign fire lay-off
            hire retire unemployed employed freelance company startup business salary internship
            offer interview quit intern contractor jobless""",
        "home": """home live dwelling relocate lease landlord mortgage roommate flatmate move-out
            move-in-with house neighborhood bedroom rent""",
        "love": """single married engaged divorced marry wed betroth divorce break-up wedding
            honeymoon wife husband spouse girlfriend boyfriend fiance fiancee partner dating
            relationship widowed""",
        "diet": "vegan vegetarian pescatarian keto paleo diet eat meat milk gluten sugar carb",
        "drinking": "drink alcohol sober teetotal",
        "smoking": "smoke cigarette vape nicotine smoker tobacco",
        "travel": "car body transport drive commute vehicle ride",
        "study": """student study school university college degree graduate thesis phd enroll
            drop-out semester major undergraduate""",
        "baby": "pregnant expecting baby give-birth newborn pregnancy childless",
        "health": """injury injured recover heal surgery diagnose medication prescribe cast sick
            ill glasses lens contacts lasik allergy allergic""",
        "exercise": "sport gym workout exercise marathon",
        "debt": "debt loan owe pay-off debt-free",
        "family": "child sister brother sibling son daughter born",
        "staff": "staff employee alone solo headcount",
        "funding": "bootstrapped funding seed investor investment venture self-funded",
        "launch": "launch beta alpha ga unreleased prototype waitlist pre-launch",
        "workplace": "office remote remotely onsite hybrid wfh coworking",
        "customers": "customer subscriber revenue pre-revenue",
        "transport security": "http https tls ssl cert certificate",
        "pets": "pet",
        "reading": "books book read",
        "music": "instrument",
        "hair": "hair haircut beard shave bald blonde",
        "testing": "test coverage runner untested",
    }
)
