from fourfold.labs import Mistake, check


@check(2, seconds=10)
def learns_at_a_low_rate(work):
    """It still learns at a tenth of the rate."""
    run = work.run({"agent.learning_element.rate": 1e-5}).train()
    if run.scores["vs_random"].value < 0.9:
        raise Mistake("It learns too slowly at rate 1e-5.", credit=0.5)


def test_has_a_docstring(work):  # a plain test is worth one point
    assert work.answer.__doc__, "Describe your class in a docstring."


from fourfold import labs

handout = labs.start("critic", "critic-lab")  # as a cell's last line, it shows the handout
grade = labs.grade("critic-lab")  # and this shows a table of marks and hints
print(grade.score, grade.points, grade.full)
