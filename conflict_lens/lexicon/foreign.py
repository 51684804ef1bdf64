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
NOW_WORDS = words("jetzt nun ahora maintenant désormais agora adesso teraz теперь сейчас тепер")
CHANGE_WORDS = words("""jetzt nun mehr umgezogen gezogen gewechselt gekündigt seit inzwischen statt
    ahora ya mudé mudó cambié cambió cambiamos pasamos dejé dejó maintenant désormais plus déménagé
    changé quitté passés agora mudei mudou mudamos já ora adesso più trasferito trasferita nu
    verhuisd teraz już теперь сейчас больше уже переехал переехала переехали перешли перешёл
    перешла уволился уволилась сменил сменила вместо тепер""")
CHANGE_RUNS = tuple(
    "现在 現在 改 搬 换 不再 已经 引っ越 変更 転職 移行 もう やめ 辞め 今は 이제 이사 변경".split()
)
DENIALS = words("nicht kein keine no ne n'est pas não non niet geen nie inte не нет 不 没 안")
# Relations with one value at a time, and relations with many.
HOME_WORDS = words("""wohne wohnt lebe lebt vivo vive habite j'habite moro mora abito abita woon
    woont mieszkam mieszka живу живёт живет""")
HOME_RUNS = tuple("住在 住んで 살고 살아 삽니다".split())
ONE_WORDS = HOME_WORDS | words("""порт порту port версия puerto porta favorito favorita préféré
    préférée preferito preferita любимый любимая любимое trabajo trabaja arbeite arbeitet travaille
    trabalho lavoro работаю начальник jefe jefa heiße llamo m'appelle зовут""")
ONE_RUNS = HOME_RUNS + tuple("lieblings 邮箱 电话 端口 版本 截止 ポート 締め切り 締切 최애".split())
SPEAKER_WORDS = words("ich wir yo je j eu io ik я мы 我 私 저는 나는")
# After the speaker these make the subject somebody else: 我的, 我妈.
OWNED_WORDS = frozenset("的们の妈爸姐哥弟妹朋同老")
MOVE_WORDS = words("""umgezogen gezogen mudé mudó mudado déménagé mudei trasferito trasferita
    verhuisd переехал переехала переехали""")
MOVE_RUNS = tuple("搬到 引っ越 이사".split())
MANY_WORDS = words("""mag liebe spreche spricht habe hat kann gusta gustan encanta hablo habla tengo
    tiene aime j'aime parle j'ai gosto falo tenho piace parlo lubię нравится нравятся люблю любит
    говорю говорит знаю знает есть умею поддерживает аллергия""")
MANY_RUNS = tuple("喜欢 喜歡 会说 过敏 支持 好き 話せ アレルギー 좋아".split())
DOUBT_WORDS = words("""vielleicht überlege früher würde möchte auch quizás quizá pensando antes
    también quiero peut-être autrefois aussi voudrais talvez também forse anche misschien ook może
    też может возможно раньше тоже также хочу думаю""")
DOUBT_RUNS = tuple("可能 也 考虑 以前 打算 かも 昔 検討 予定 아마".split())
