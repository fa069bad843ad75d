description: Recognise the digits in a voice that it has not heard, with the features of a pretrained speech model.
extends: topics-pretrained
task: spoken-words
