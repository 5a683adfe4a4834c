"""The quiz, alpha-beta by hand, the workbench, play and the annotated game, in JupyterLab."""

import chess
from playwright.sync_api import expect

import belzebub as bz
from belzebub import course
from tests.browser.harness import serious_findings

SETUP = "import belzebub as bz\nfrom belzebub import course"
OPENING = "e4 e5 Nf3 Nc6 Bc4 Nf6"
PROMOTION = "8/P6k/8/8/8/8/6p1/K7 w - - 0 1"


def button(root, name):
    return root.get_by_role("button", name=name, exact=True)


def square(root, name):
    return root.locator(f'rect[data-square="{name}"]').first


def click(root, *names):
    for name in names:
        square(root, name).click()


def shows(root, fen):
    expect(root.locator(".bz-board").first).to_have_attribute("data-fen", fen)


def is_accessible_in_both_themes(page):
    # The attribute is all that the widgets read of a theme, and far quicker to change.
    for is_light in "false", "true":
        page.evaluate("(value) => { document.body.dataset.jpThemeLight = value; }", is_light)
        assert not serious_findings(page, ".bz-driven")


def test_the_quiz_and_alpha_beta_by_hand(lab):
    notebook = lab(
        SETUP,
        f"quiz = course.predict(bz.record({OPENING!r}, 3), 'first_move', count=2); quiz",
        "course.predict(bz.record(course.random_tree()), ['window', 'cutoff'])",
        "hand = course.by_hand('[[3, 12, 8], [2, 4, 6], [14, 5, 2]]'); hand",
        "course.by_hand(height=3)",
    )
    page = notebook.page
    first, second = course.predict(bz.record(OPENING, 3), "first_move", count=2)._questions
    quiz, other = page.locator(".bz-quiz").first, page.locator(".bz-quiz").nth(1)
    answers = quiz.get_by_role("group", name="Answers").get_by_role("button")
    expect(answers).to_have_count(len(first.choices))
    expect(quiz).not_to_contain_text(first.proof.text)
    answers.nth(list(first.choices).index(first.right)).click()
    expect(quiz.get_by_role("status")).to_contain_text(first.proof.text)
    expect(button(quiz, "Next question")).to_be_focused()
    page.keyboard.press("Enter")
    expect(quiz).to_contain_text("question 2 of 2")
    answers.nth(list(second.choices).index(second.right) - 1).press("Space")
    expect(quiz).to_contain_text("1 of 2 right")
    assert notebook.run("print(quiz.results)") == "[True, False]"
    expect(other.get_by_role("status")).to_be_empty()
    other.get_by_role("group", name="Answers").get_by_role("button").first.click()
    expect(other).to_contain_text("of 1 right")

    hand, other = page.locator(".bz-hand").first, page.locator(".bz-hand").nth(1)
    for name, typed in {"A": "3", "B": "3", "C": "2", "D": "<=2"}.items():
        hand.get_by_label(f"Value at {name}").press_sequentially(typed)
    expect(hand.get_by_label("Sign at D")).to_have_value("≤")
    button(hand, "Check").click()
    expect(hand.get_by_role("status")).to_contain_text("C is only a bound")
    expect(hand.get_by_role("status")).to_contain_text("The leaf 4 under C is never searched")
    hand.get_by_label("Sign at C").select_option("≤")
    expect(hand.get_by_role("status")).not_to_contain_text("only a bound")
    hand.get_by_label("Prune leaf 4,").click()
    hand.get_by_label("Prune leaf 6,").press("Enter")
    button(hand, "Check").click()
    expect(hand.get_by_role("status")).to_contain_text("All right")
    assert notebook.run("print(hand.solved)") == "True"
    button(hand, "Show answer").click()
    expect(hand.get_by_label("Sign at D")).to_have_value("=")
    button(hand, "Hide answer").click()
    expect(hand.get_by_label("Sign at D")).to_have_value("≤")
    expect(other.get_by_label("Value at A")).to_have_value("")
    page.set_viewport_size({"width": 900, "height": 1000})
    other.scroll_into_view_if_needed()
    sketch = other.locator(".bz-sketch").element_handle()
    fits = "(box) => box.clientWidth < 900 && box.scrollWidth <= box.clientWidth"
    page.wait_for_function(fits, arg=sketch)
    is_accessible_in_both_themes(page)

    typed = hand.get_by_label("Your own tree")
    typed.fill("[1, <b>]")
    typed.press("Enter")
    expect(hand.get_by_role("alert")).to_contain_text("'<b>' at character 5")
    expect(hand.get_by_label("Value at A")).to_have_value("3")
    typed.fill("[[1 2] 7]")
    typed.press("Enter")
    expect(hand.locator(".bz-leaf")).to_have_text(["1", "2", "7"])
    expect(hand.get_by_label("Value at A")).to_have_value("")
    button(hand, "New tree").click()
    expect(hand.locator(".bz-leaf")).to_have_count(9)


def test_playing_and_an_annotated_game(lab):
    scholar = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#"
    notebook = lab(
        SETUP,
        "game = bz.play_against(depth=2); game",
        f"ending = bz.play_against({PROMOTION!r}, depth=1); ending",
        f"review = bz.annotate({scholar!r}, 2).explore(); review",
    )
    page = notebook.page
    game, ending = page.locator(".bz-game").first, page.locator(".bz-game").nth(1)
    whys = game.get_by_role("button", name="Why?")
    click(game, "e2", "e5", "e2", "e4")
    expect(whys).to_have_count(1)
    square(game, "g1").drag_to(square(game, "f3"))
    expect(whys).to_have_count(2)
    for key in "ArrowLeft", "Enter", "ArrowUp", "Enter":  # The cursor starts on e2.
        game.locator(".bz-board").press(key)
    expect(whys).to_have_count(3)
    assert notebook.run("print(*game.board.move_stack[::2])") == "e2e4 g1f3 d2d3"
    shows(game, notebook.run("print(game.board.fen())"))
    whys.first.click()
    expect(page.locator(".bz-explorer")).to_contain_text("The search behind 1...")
    button(game, "Take back").click()
    expect(whys).to_have_count(2)
    game.get_by_label("Type a move").fill("Qa8")
    game.get_by_label("Type a move").press("Enter")
    expect(game.get_by_role("alert")).to_contain_text("Qa8")
    game.get_by_label("Strength").select_option("Depth 1")
    button(game, "New game as Black").click()
    expect(game.locator(".bz-board")).to_have_attribute("data-flipped", "true")
    expect(game.get_by_role("status")).to_contain_text("for White, depth 1")
    expect(page.locator(".bz-explorer")).to_have_count(0)

    shows(ending, PROMOTION)
    click(ending, "a7", "a8")
    expect(button(ending, "white queen")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(ending, "white queen")).to_be_hidden()
    click(ending, "a7", "a8")
    button(ending, "white knight").click()
    ending.get_by_text("PGN", exact=True).click()
    expect(ending.get_by_role("status")).to_contain_text("Belzebub played")
    assert "1. a8=N" in ending.get_by_label("The game as PGN").input_value()

    review = page.locator(".bz-review")
    button(review, "Next move").click()
    page.keyboard.press("End")
    shows(review, bz.read_position(scholar).fen())
    button(review, "Previous mistake").click()
    expect(review.get_by_role("status")).to_contain_text("3...Nf6?? is a blunder")
    is_accessible_in_both_themes(page)
    button(review, "Explore the search before 3...Nf6??").click()
    expect(page.locator(".bz-explorer")).to_contain_text("The search before 3...Nf6??")
    assert notebook.run("print(review.ply); review.ply = 2") == "5"
    shows(review, bz.read_position("e4 e5 Qh5").fen())
    review.get_by_role("slider").click(position={"x": 30, "y": 50})
    shows(review, bz.read_position("e4").fen())


def test_the_workbench(lab):
    notebook = lab(SETUP, "bench = bz.workbench(depth=2, max_nodes=50_000_000); bench")
    page = notebook.page
    bench = page.locator(".bz-workbench")
    text, board = bench.get_by_label("Position", exact=True), bench.locator(".bz-editor")
    text.fill("1. e4 <i>$x$</i>")
    expect(bench.locator(".bz-note[role=alert]")).to_contain_text("Error:")
    assert not bench.locator(".bz-note :is(i, mjx-container)").count()
    text.fill("1. e4 e5 2. Sf3 Sc6 *\n\n1. d4 *")
    bench.get_by_label("Language").select_option("Polish")
    expect(bench).to_contain_text("Note: read the first of several games")
    bench.get_by_label("Before move").fill("2...")
    shows(board, bz.read_position("e4 e5 Nf3").fen())
    click(board, "g8", "f6")
    shows(board, bz.read_position("e4 e5 Nf3 Nf6").fen())
    bench.get_by_label("Preset").select_option("Modern")
    expect(bench.get_by_label("PVS")).to_be_checked()
    bench.get_by_label("Killers").uncheck()
    expect(bench.get_by_label("Preset")).to_have_value("Custom")
    button(bench, "Search").click()
    expected = bz.record("e4 e5 Nf3 Nf6", 2, options=bz.Options.modern(killers=False))
    expect(bench.locator(".bz-explorer")).to_contain_text(expected[0].text)
    assert notebook.run("print(bench.trace)") == repr(expected)

    notebook.run("bench.depth = 30")
    button(bench, "Search").click()
    expect(bench).to_contain_text("Searching depth")
    notebook.command("notebook:interrupt-kernel")
    button(bench, "Stop").click()
    expect(bench).to_contain_text("Stopped. ")
    expect(bench.locator(".bz-explorer")).to_have_count(1)

    button(board, "Set up").click()
    button(board, "Empty").click()
    expect(board.get_by_role("status")).to_contain_text("Not ready")
    for piece, place in {"white king": "a1", "black king": "h7", "white rook": "b2"}.items():
        button(board, piece).click()
        click(board, place)
    shows(board, "8/7k/8/8/8/8/1R6/K7 w - - 0 1")
    button(board, "Move").click()
    click(board, "b2", "c5")
    button(board, "Other side to move").click()
    shows(board, chess.Board("8/7k/8/2R5/8/8/8/K7 b").fen())
    assert not serious_findings(page, ".bz-workbench > :first-child")
