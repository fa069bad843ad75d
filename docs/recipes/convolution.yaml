extends: spoken-digits
experience: {passes: 20, batch: 100}
hypothesis: {use: convolution, features: mfcc}
agent:
  learning_element: {use: torch-adam, rate: 0.003}
