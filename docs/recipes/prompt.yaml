task: quiz
measures: {right: right-answers, online: training-score}
experience: {episodes: 48, batch: 2}
hypothesis: prompt
agent:
  performance_element: reply
  critic: teacher
  learning_element: keep-corrections
