from fourfold import Stepper, explain

explain("checkers-lms", cycle=3, example=40)

stepper = Stepper("grid-4x3", set={"agent.critic": "sarsa"})
stepper.step()  # one role: run the cell again for the next
stepper.skip(100)  # cycles, at full speed
stepper.cycle().show()  # all four messages, printed
print(stepper.run.hypothesis.parameters())
