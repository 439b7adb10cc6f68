"""The `lessons` subcommand, which lists the course."""

import json

from prism_stack.commands.output import print_output
from prism_stack.learn.course import CHAPTERS, all_lessons, lessons_in


def run(as_json: bool) -> int:
    lessons = all_lessons()
    if as_json:
        entries = [
            {"id": lesson.id, "chapter": lesson.chapter.title, "title": lesson.title}
            for lesson in lessons.values()
        ]
        return print_output(json.dumps(entries, indent=2))
    width, lines = max(map(len, lessons)), []
    for chapter in CHAPTERS:
        lines.append(chapter.title)
        lines += [f"  {lesson.id:{width}}  {lesson.title}" for lesson in lessons_in(chapter)]
    return print_output("\n".join([*lines, "", "Open one with: prism-stack --lesson ID"]))
