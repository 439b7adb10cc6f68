"""The three tunes. A line is a bar: melody | bass | harmony.

A note is an eighth unless a length in sixteenths follows a colon. A dash is a rest.
"""

from prism_stack.sound.notation import Tune

# "Afterglow", written for this game. The theme skips in B minor; the middle sings in D major.
_CALL = """
B4:3 D5:3 F#5 E5 D5 E5 F#5 | B2:6 F#3 B2:4 A2:4 | - F#4 - D4 - F#4 - D4
B5:6 A5 G5:4 D5:4          | G2:6 D3 G3:4 G2:4  | - G4 B4 D4 - G4 B4 G4
A4:3 D5:3 F#5 E5 D5 E5 F#5 | D3:6 A2 D3:4 F#3:4 | - F#4 - A4 - F#4 - A4
"""

_QUESTION = """
A5:6 F#5 E5:6 -            | A2:6 E3 A3 G3 F#3:4    | - E4 A4 C#5 - A4 C#5 A4
G4:3 B4:3 E5 G5 F#5 E5 G5  | E3:6 B2 E3:4 C#3:4     | - E4 - G4 - B4 - A4
F#5:6 D5 B4:4 C#5 D5       | D3:6 F#3 B2:4 A2:4     | - F#4 B4 F#4 - D4 - F#4
E5:3 D5:3 B4 G5:3 F#5:3 E5 | G2:6 D3 E3:4 G3:4      | - G4 - D4 - B4 - G4
F#5:4 C#5:4 A#4:4 F#4 A#4  | F#3:4 E3:4 C#3:4 F#2:4 | - A#4 - F#4 - E4 - C#4
"""

_ANSWER = """
A5:6 B5 C#6:4 A5:4           | A2:6 E3 A3:4 F#3:4  | - E4 A4 C#5 - E5 - C#5
D6:3 B5:3 G5 B5 A5 G5 B5     | G3:6 D3 G2:4 G3:4   | - B4 - D5 - D5 - G4
A5:6 F#5 D5:4 E5 F#5         | F#3:6 A3 B2:4 D3:4  | - A4 D5 A4 - F#4 - B4
G5:3 E5:3 B4 C#5:3 F#5:3 A#4 | E3:6 G3 F#3:4 F#2:4 | - B4 - G4 - A#4 - E4
B4:12 -:4                    | B2:6 F#2 B2:4 -:4   | - D4 F#4 D4 B3:3 D4:3 F#4
"""

_MIDDLE = """
D5:8 B4:4 D5:4                | G2:12 G3:4              | B3 D4 G4 B4 G4 D4 G4 B4
E5:12 A4:4                    | A2:12 G3:4              | C#4 E4 A4 C#5 A4 G4 C#4 E4
C#5:4 E5:4 A5:6 G5            | F#3:8 F#2:8             | A3 C#4 F#4 A4 C#5 A4 F#4 A4
F#5:12 -:4                    | B2:8 D3:8               | D4 F#4 B4 D5 C#5 B4 A4 F#4
G5:8 F#5:4 E5:4               | E3:12 G2:4              | B3 E4 G4 B4 A4 E4 G4 B4
C#5:8 D5:4 E5:4               | A2:8 B2:4 C#3:4         | A3 E4 G4 A4 F#4 D4 G4 A4
F#5:6 G5 A5:4 F#5:4           | D3:12 A2:4              | D4 F#4 A4 E4 F#4 A4 D5 A4
D5:8 - D5 E5 F#5              | D3:4 C3:4 A2:4 F#2:4    | F#4 A4 F#4 E4 D4 F#4 G4 A4
B5:8 G5:4 B5:4                | G2:6 D3 G3:8            | D4 G4 B4 D5 B4 G4 D5 B4
C#6:12 A5:4                   | A2:6 E3 A3:4 G3:4       | E4 A4 C#5 E5 C#5 A4 E4 C#5
E5:4 A5:4 C#6:6 A5            | F#3:6 C#3 F#2:8         | F#4 A4 C#5 F#4 A4 C#5 E5 C#5
D6:6 C#6 B5:4 F#5:4           | B2:6 F#3 D3:8           | F#4 B4 D5 E5 D5 B4 F#4 B4
G5:6 A5 B5:4 G5:4             | E3:6 B2 E3:4 D3:4       | E4 G4 B4 F#4 G4 B4 E4 B4
E5:6 F#5 G5:4 E5:4            | C#3:6 B2 G2:8           | E4 G4 B4 D4 E4 B4 G4 B4
F#5:3 C#5:3 B4 F#5:3 C#5:3 B4 | F#2:4 F#3:4 F#2:4 F#3:4 | B4:3 F#4:3 E4 B4:3 F#4:3 E4
A#4:4 C#5:4 F#5 E5 D5 C#5     | F#2:4 F#3:4 F#2:4 A#2:4 | F#4:4 A#4:4 -:8
"""

# J. S. Bach, Menuet from French Suite No. 3, BWV 814.
_MENUET_FIRST = """
D5 F#5 B5 F#5 C#5 F#5  | B3:4 B2:4 A#3:4
D5 F#5 B4 F#5 A#4 F#5  | B3:4 D4:4 F#4:4
B4 F#5 B5 F#5 C#5 F#5  | D4:4 B3:4 A#3:4
D5 F#5 B4 F#5 A#4 F#5  | B3:4 D3:4 F#3:4
D5 F#5 D5 B4 G5 E5     | B2:4 B3:4 E3:4
C#5 E5 C#5 A4 F#5 D5   | A2:4 A3:4 D3:4
B4 F#5 E5 D5 C#5 B4    | G2:4 G3:4 E3:4
A#4 F#4 A#4 C#5 F#5 E5 | F#3 G3 F#3 E3 D3 C#3
D5 F#5 B5 F#5 C#5 F#5  | B2:4 B3:4 A#3:4
D5 F#5 B4 F#5 A#4 F#5  | B3:4 D4:4 F#4:4
B4 F#5 B5 F#5 C#5 F#5  | D4:4 B3:4 A#3:4
D5 F#5 B4 F#5 A#4 F#5  | B3:4 D3:4 F#3:4
D5 F#5 D5 B4 G5 E5     | B2:4 B3:4 E3:4
C#5 E5 C#5 A4 A5 E5    | A2:4 A3:4 C#3:4
F#5 A5 F#5 D5 A4 C#5   | D3:4 F#3:4 A3:4
D5:12                  | D3:4 A2:4 D2:4
"""

_MENUET_SECOND = """
A5 G5 F#5 E5 D5 C#5   | F#3 A3 D4 A3 C#4 A3
D5 E5 F#5 D5 E5 G5    | F#3 A3 D3 A3 C#3 A3
F#5 G5 A5:4 C#5:4     | D3 A3 D4 A3 C#4 A3
D5:4 F#5:4 E5:4       | F#3 A3 D3 A3 C#3 A3
F#5:4 B5:4 G#5:4      | D3 F#3 D3 B2 B3 G#3
B4 C#5 D5:4 C#5:4     | E#3 G#3 E#3 C#3 G#3 E#3
B4 A4 G#4 F#4 G#4 E#4 | F#3:4 C#4:4 C#3:4
F#4:12                | F#3 A3 C#4 A3 E3 A3
A4:6 B4:1 C5:1 B4:4   | D#3 F#3 B2 F#3 D#3 F#3
A4 G4 A4 F#4 G4 E4    | E3:4 B2:4 E2:4
B4:6 C#5:1 D5:1 C#5:4 | E#3 G#3 C#3 G#3 E#3 G#3
B4 A#4 B4 G#4 A#4 F#4 | F#3:4 C#3:4 F#2:4
E5 C#5 F#4 C#5 E5 F#5 | A#2:4 C#3:4 F#3:4
G5 C#5 F#5 C#5 E5 C#5 | A#3:4 F#3:4 A#3:4
D5 B4 F#4 B4 D5 B4    | B2:4 D3:4 F#3:4
F#5 B4 E5 B4 D5 B4    | B3:4 C#4:4 D4:4
C#5 B4 D5 B4 E5 B4    | E4:4 F#4:4 G4:4
F#5 B4 G5 B4 E5 B4    | D4:4 E4:4 C#4:4
F#5:4 E5 D5 C#5 D5    | D4:4 E4:4 F#4:4
B4:12                 | B3:4 F#3:4 B2:4
"""

# Korobeiniki, a Russian folk song, arranged for this game.
_VERSE = """
F#4:6 A#4 C#5:4 A#4 F#4 | F#2:4 C#3:4 F#3:4 C#3:4 | - C#4 - E4 - F#4 - C#4
B4:6 D5 F#5:4 E5 D5     | B2:4 F#3:4 D3:4 B2:4    | - D4 - F#4 - B4 - F#4
C#5:6 D5 E5:4 F#5:4     | A#2:4 C#3:4 F#3:4 F#2:4 | - F#4 - E4 - C#4 - A#4
D5:4 B4:4 B4:8          | B2:4 D3:4 F#3 E3 D3 B2  | - F#4 - D4 - G4 F#4 D4
"""

_REFRAIN = """
G5:6 A5 B5:4 A5 G5   | E3:4 B2:4 G2:4 A2:4    | - B4 - G4 - E5 - C#5
F#5:6 G5 F#5:4 E5 D5 | D3:4 A2:4 B2:4 D3:4    | - A4 - D5 - B4 - F#4
C#5:6 D5 E5:4 F#5:4  | E3:4 G3:4 F#3:4 A#2:4  | - G4 - B4 - A#4 - C#5
D5:4 B4:4 B4:6 -     | B2:4 F#2:4 B2 C#3 D3:4 | - F#4 - D4 - E4 F#4 B4
"""

_VARIATION = """
F#5:4 C#5 D5 E5:4 D5 C#5 | F#3:6 E3 C#3:4 A#2:4  | A#4:8 F#4:4 E4:4
B4:4 B4 D5 F#5:4 E5 D5   | B2:6 F#3 B3:4 G3:4    | D4:4 F#4:4 D5:4 B4:4
C#5:6 D5 E5:4 F#5:4      | A3:6 E3 C#3:4 A#2:4   | E4:4 A4:4 G4:4 F#4:4
D5:4 B4:4 B4:8           | B2:6 A2 G2:4 F#2:4    | F#4:4 D4:4 E4:4 D4:4
E5:6 G5 B5:4 A5 G5       | E2:6 B2 E3:4 C#3:4    | G4:4 B4:4 G5:4 E5:4
F#5:6 D5 F#5:4 E5 D5     | D3:6 A2 B2:4 G2:4     | A4:4 F#4:4 D5:4 B4:4
C#5:4 C#5 D5 E5:4 F#5:4  | E2:4 G2:4 F#2:4 F#3:4 | G4:4 B4:4 C#5:4 A#4:4
D5:4 B4:4 B4:4 -:4       | B2:4 F#3:4 B2:4 G2:4  | F#4:4 D4:4 D4:4 -:4
"""

TUNES = {
    "A": Tune(116, 16, _CALL + _QUESTION + _CALL + _ANSWER + _MIDDLE + _CALL + _ANSWER),
    "B": Tune(104, 12, 2 * _MENUET_FIRST + 2 * _MENUET_SECOND),
    "C": Tune(108, 16, _VERSE + 2 * _REFRAIN + 2 * _VARIATION + _REFRAIN),
}
