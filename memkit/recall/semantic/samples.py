"""Sentences that have nothing to do with each other: what a model makes of them is its noise."""

UNRELATED = """\
The ferry leaves the harbour at dawn.
Invoices are due within thirty days.
She repotted the fern last weekend.
How many moons does Neptune have?
The compiler rejects unused imports.
Granite weathers more slowly than limestone.
My uncle collects old radios.
The referee added four minutes.
Where can I get a key cut?
Knead the dough until it springs back.
The treaty was signed after a long siege.
Penguins huddle to stay warm.
We painted the hallway green.
The violinist broke a string.
Interest rates fell in the spring.
Who won the poetry prize?
The pharmacy closes early on holidays.
A prime has exactly two divisors.
He forgot his umbrella on the tram.
The jury could not agree.
Backups are copied to tape.
Thunder followed a second later.
What size are these boots?
The toddler refuses to nap.
Copper conducts heat well.
Voters queued around the block.
The sequel was better than the first film.
Our landlord fixed the boiler.
Why do onions make people cry?
The brakes squeal going downhill.
Monks copied the manuscript by hand.
The survey had a low response rate.
Barley is harvested in late summer.
I lost at chess again.
The bridge is closed to lorries.
When does the swimming lesson start?
Her thesis is about vowel shifts.
The password field hides what is typed.
Coral bleaches in warm water.
They got engaged on a mountain.
The warehouse ships on pallets.
Which glue works on ceramics?
A sprained ankle needs ice and rest.
The museum bought a bronze statue.
Wool shrinks in a hot wash.
The satellite lost contact briefly.
Thanks, that was a lovely surprise!
The union called off the strike.
""".splitlines()

# The same in other scripts, each under the first word of its letters' Unicode names.
BY_SCRIPT = {
    script: sentences.split("|")
    for script, sentences in {
        "ARABIC": "القطار يغادر عند الفجر|أحب حساء العدس|ارتفعت أسعار الفائدة|الطفل لا ينام",
        "CJK": "火车在黎明时出发|我喜欢喝扁豆汤|银行利率上升了|孩子不肯睡觉",
        "CYRILLIC": "Поезд уходит на рассвете|Я люблю суп|Ставки выросли|Ребёнок не спит",
        "DEVANAGARI": "ट्रेन सुबह निकलती है|मुझे दाल पसंद है|ब्याज दरें बढ़ गईं|बच्चा सो नहीं रहा",
        "GREEK": "Το τρένο φεύγει την αυγή|Μου αρέσει η σούπα|Τα επιτόκια ανέβηκαν|Το μωρό κλαίει",
        "HANGUL": "기차는 새벽에 떠난다|나는 수프를 좋아한다|금리가 올랐다|아이가 잠을 안 잔다",
        "HEBREW": "הרכבת יוצאת עם שחר|אני אוהב מרק עדשים|הריבית עלתה|הילד לא ישן",
        "HIRAGANA": "電車は夜明けに出ます|スープが好きです|金利が上がりました|子どもが寝てくれない",
        "THAI": "รถไฟออกตอนรุ่งสาง|ฉันชอบกินซุป|อัตราดอกเบี้ยสูงขึ้น|เด็กไม่ยอมนอน",
    }.items()
}
