"""Just enough of other languages to know one when it appears, and to hear a change or a doubt."""

from .notation import words

# Frequent words of languages in Latin script that are not also English words.
FUNCTION_WORDS = words("""ich wir ist sind der das ein eine einen und nicht mein meine unser unsere
    bei mit für auf habe hat nach zu im dem den wird wohne wohnt arbeite läuft kein keine
    el la los las es está están una un mi mis yo en de del con para por que y vivo vive trabajo
    tengo usamos soy ya nos nuestro le les est sont je nous mon ma mes une des du et dans chez avec
    pour à au suis ne pas j'habite il elle o os um uma meu minha eu não é em na da moro nós
    sono mio mia io di che è gli ik het een mijn van niet woon zijn jag är och på min jest się nie
    mój moja w mieszkam bir ve benim bu saya adalah tôi là""")

# These are looked for as words or, in scripts without spaces, as runs of characters.
COPULAS = words("""ist sind es son está están est sont é são è sono är jest zijn — – это 是 为 為
    は です 는 은""")
CHANGE_WORDS = words("""jetzt nun mehr umgezogen gezogen gewechselt gekündigt seit inzwischen statt
    ahora ya mudé mudó cambié cambió cambiamos pasamos dejé dejó maintenant désormais plus déménagé
    changé quitté passés agora mudei mudou mudamos já ora adesso più trasferito trasferita nu
    verhuisd teraz już теперь сейчас больше уже переехал переехала переехали перешли перешёл
    перешла уволился уволилась сменил сменила вместо тепер""")
CHANGE_RUNS = tuple(
    "现在 現在 改 搬 换 不再 已经 引っ越 変更 転職 移行 もう やめ 今は 이제 이사 변경".split()
)
DOUBT_WORDS = words("""vielleicht überlege früher würde möchte auch quizás quizá pensando antes
    también quiero peut-être autrefois aussi voudrais talvez também forse anche misschien ook może
    też может возможно раньше тоже также хочу думаю""")
DOUBT_RUNS = tuple("可能 也 考虑 以前 打算 かも 昔 検討 予定 아마".split())
