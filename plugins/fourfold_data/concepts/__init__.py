"""The course's small problems: concepts, rules, worked examples, and questions about learning itself."""
