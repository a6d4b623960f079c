"""The course: exercises that check themselves, handouts, marks and a class's choices."""

from ludo.course.exercises import check
from ludo.course.experiments import experiment
from ludo.course.grading import grade
from ludo.course.handouts import handout
from ludo.course.prediction import predict

__all__ = ["check", "experiment", "grade", "handout", "predict"]
