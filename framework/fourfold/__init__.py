"""Fourfold: the learning-agent model, with all four parts swappable.

This is the whole public API, beside `fourfold.kernels` for compiled code.
"""

from fourfold.support import interrupts as _interrupts  # noqa: F401  (first: the other imports take a while)

# isort: split
from fourfold.components.component import Component, Context, State
from fourfold.components.options import Count, NonNegative, Options, Positive, Probability, derived
from fourfold.components.wiring import wire
from fourfold.display.exhibits import Exhibit, Picture, Replay, Table
from fourfold.display.plots import Plot, Series
from fourfold.display.terminal import remark, say, show
from fourfold.display.text import counted
from fourfold.model.agent import Agent
from fourfold.model.contest import Advice, Candidate, Contest
from fourfold.model.experience import (
    Clock,
    Experience,
    Schedule,
    ScheduledAmount,
    ScheduledProbability,
    ScheduledRate,
)
from fourfold.model.exploration import Exploration
from fourfold.model.features import Features
from fourfold.model.feedback import Example, Feedback
from fourfold.model.hypothesis import Hypothesis, Model, ModelKernel
from fourfold.model.immutable import Message
from fourfold.model.loop import loop
from fourfold.model.measure import Measure, Score, TrainingMeasure
from fourfold.model.messages import Critique, Lesson, Problems, Trace
from fourfold.model.protocols import (
    AnswersInTable,
    AnswersItems,
    AnswersQuestions,
    ExplainsFeedback,
    ExplainsUpdate,
    KeepsExamples,
    PlaysPeople,
    TakesExamples,
)
from fourfold.model.roles import Critic, LearningElement, PerformanceElement, ProblemGenerator
from fourfold.model.rows import Bools, Floats, Indices, Ints, Items, Rows, check_finite, check_range
from fourfold.model.task import Classification, History, Task
from fourfold.plugins.hooks import hook
from fourfold.runs.api import resume, run
from fourfold.runs.folder import open_agent
from fourfold.runs.learned_agent import LearnedAgent
from fourfold.runs.run import Run
from fourfold.scenario.scenario import Scenario
from fourfold.support.compiling import helper
from fourfold.support.errors import (
    Diverged,
    FourfoldError,
    InputError,
    Outdated,
    RunError,
    Unavailable,
    require,
    suggest,
)
from fourfold.support.files import Source, attach, below_title, read_text, write_text
from fourfold.support.threads import in_threads
from fourfold.teaching.explanation import Stepper, explain

__all__ = [
    "Advice",
    "Agent",
    "AnswersInTable",
    "AnswersItems",
    "AnswersQuestions",
    "Bools",
    "Candidate",
    "Classification",
    "Clock",
    "Component",
    "Contest",
    "Context",
    "Count",
    "Critic",
    "Critique",
    "Diverged",
    "Example",
    "Exhibit",
    "Experience",
    "ExplainsFeedback",
    "ExplainsUpdate",
    "Exploration",
    "Features",
    "Feedback",
    "Floats",
    "FourfoldError",
    "History",
    "Hypothesis",
    "Indices",
    "InputError",
    "Ints",
    "Items",
    "KeepsExamples",
    "LearnedAgent",
    "LearningElement",
    "Lesson",
    "Measure",
    "Message",
    "Model",
    "ModelKernel",
    "NonNegative",
    "Options",
    "Outdated",
    "PerformanceElement",
    "Picture",
    "PlaysPeople",
    "Plot",
    "Positive",
    "Probability",
    "ProblemGenerator",
    "Problems",
    "Replay",
    "Rows",
    "Run",
    "RunError",
    "Scenario",
    "Schedule",
    "ScheduledAmount",
    "ScheduledProbability",
    "ScheduledRate",
    "Score",
    "Series",
    "Source",
    "State",
    "Stepper",
    "Table",
    "TakesExamples",
    "Task",
    "Trace",
    "TrainingMeasure",
    "Unavailable",
    "attach",
    "below_title",
    "check_finite",
    "check_range",
    "counted",
    "derived",
    "explain",
    "helper",
    "hook",
    "in_threads",
    "loop",
    "open_agent",
    "read_text",
    "remark",
    "require",
    "resume",
    "run",
    "say",
    "show",
    "suggest",
    "wire",
    "write_text",
]
