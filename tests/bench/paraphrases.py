"""Questions that share no word with their answer, and questions that nothing answers.

Model-written. The unanswerable ones are on topics that none of the facts touch.
"""

# A fact, a question in English, and the same question in Russian.
ANSWERED = [
    ("User works at OpenAI", "who is the employer?", "кто работодатель?"),
    ("Noor is allergic to peanuts", "any food intolerances?", "у кого аллергия на арахис?"),
    ("Kofi drives a red Toyota", "what car is owned?", "какая у него машина?"),
    ("The team stores data in Postgres", "which database?", "какая база данных используется?"),
    ("Mira has a golden retriever", "who owns a dog?", "у кого есть собака?"),
    ("Ann's flight to Lisbon leaves on Friday", "travel plans", "когда вылет в Лиссабон?"),
    ("Tom plays the cello", "musical instrument", "музыкальный инструмент"),
    ("Ivy never eats meat or fish", "is anyone vegetarian?", "кто вегетарианец?"),
    ("Passwords are hashed with bcrypt", "how are credentials secured?", "как хранятся пароли?"),
    ("Sam earns 90,000 dollars a year", "salary", "какая зарплата?"),
    ("The standup is at 9:30 each morning", "when is the daily meeting?", "во сколько планёрка?"),
    ("Lena drinks espresso", "coffee preference", "какой кофе она пьёт?"),
    ("Omar has two daughters", "any children?", "у кого есть дети?"),
    ("Releases go out through GitHub Actions", "how do we deploy code?", "как выходят релизы?"),
    ("Priya runs marathons", "who likes jogging?", "кто занимается бегом?"),
    ("Jo takes insulin", "diabetes medication", "лекарство от диабета"),
    ("Max rents a flat in Berlin", "apartment in Germany", "квартира в Германии"),
    ("Eva is fluent in Japanese", "foreign languages spoken", "кто говорит по-японски?"),
    ("The editor of choice is Neovim", "which IDE?", "какой редактор кода?"),
    ("Raj's wedding is in June", "getting married", "когда свадьба?"),
]

UNANSWERED = [
    "quantum chromodynamics",
    "how do volcanoes erupt?",
    "medieval siege weapons",
    "what is the capital of Mongolia?",
    "photosynthesis in algae",
    "rules of cricket",
    "how to tile a bathroom",
    "the rings of Saturn",
    "Baroque architecture",
    "who wrote Moby Dick?",
    "tax law for offshore trusts",
    "zebra migration",
    "knitting patterns",
    "submarine sonar",
    "what causes inflation?",
    "ancient Egyptian mummies",
    "weather forecast",
    "blood type",
    "xyzzy plugh",
    "asdfghjkl",
    "как извергаются вулканы?",
    "средневековые замки",
    "кольца Сатурна",
    "правила шахмат",
]
