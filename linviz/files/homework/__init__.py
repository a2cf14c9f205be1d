"""Exercises with keys, on invented points or on the lecturer's own scenes."""

from linviz.files.homework.exercise import Exercise, scene_exercises
from linviz.files.homework.inventing import invented_exercises
from linviz.files.homework.options import HomeworkOptions
from linviz.files.homework.pack import write_pack

__all__ = ["Exercise", "HomeworkOptions", "invented_exercises", "scene_exercises", "write_pack"]
