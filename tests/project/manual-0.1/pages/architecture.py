import fourfold as ff
from fourfold_checkers import Checkers, Mitchell
from fourfold_games import RandomOpenings, Search, Successor, Tournament
from fourfold_learners import LMS, Linear

scenario = ff.Scenario(
    task=Checkers(),
    measures={"vs_random": Tournament(games=100)},
    experience=ff.Experience(episodes=1000, batch=50),
    hypothesis=Linear(features=Mitchell()),
    agent=ff.Agent(
        problem_generator=RandomOpenings(explore=0.02),
        performance_element=Search(depth=1, extend=True),
        critic=Successor(),
        learning_element=LMS(rate=1e-4),
    ),
)
run = ff.run(scenario)  # with out="folder", it also writes a run folder
print(run.scores["vs_random"], run.predict("B:W21-32:B1-12"))

for message in ff.Run(scenario.replace(experience=ff.Experience(episodes=1))).messages():
    print(type(message).__name__)  # the loop yields after each role
