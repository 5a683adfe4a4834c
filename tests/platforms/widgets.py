"""A cell for each kind of widget, for the tests of every front end."""

SETUP = "import belzebub as bz\nfrom belzebub import course\ntrace = bz.record('1. e4 e5', 2)"
WIDGETS = (
    "explorer = trace.explore(); explorer",
    "trace.compare(bz.record('1. e4 e5', 2, options=bz.Options(alpha_beta=False))).explore()",
    "course.predict(trace, 'first_move')",
    "course.by_hand([[3, 12], [2, 4]])",
    "bz.workbench('1. e4 e5', 2)",
    "bz.play_against(depth=1)",
    "bz.annotate('1. f3 e5 2. g4 Qh4#', depth=2).explore()",
)
