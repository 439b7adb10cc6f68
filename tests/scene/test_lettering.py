import pytest

from prism_stack.scene.lettering import at_most, broken


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three four", ["one two", "three four"]),
        ("In /home/player/games now", ["In /home/", "player/", "games now"]),
        (r"C:\Users\player\games", ["C:\\Users\\", "player\\", "games"]),
        ("See abcdefghijklmno", ["See", "abcdefghij", "klmno"]),
        ("0123456789 abcdefghijkl", ["0123456789", "abcdefghij", "kl"]),
        ("", [""]),
    ],
)
def test_lines_break_at_spaces_then_after_slashes_then_anywhere(text, lines):
    assert broken(text, lambda line: len(line) <= 10) == lines


def test_dots_tell_that_lines_are_left_out():
    assert at_most(["first", "second", "third"], 2) == ["first", "sec..."]
    assert at_most(["first", "second"], 2) == ["first", "second"]
