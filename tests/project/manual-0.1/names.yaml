# The names in the reference of release 0.1.0. Remove one only with an upgrade step in CHANGELOG.md.
modules:
  fourfold: [Advice, Agent, Bools, Candidate, Classification, Clock, Component, Contest, Context, Count,
    Critic, Diverged, Example, Exhibit, Experience, Exploration, Features, Feedback, Floats, FourfoldError,
    Hypothesis, Indices, InputError, Ints, Items, LearnedAgent, LearningElement, Lesson, Measure, Message,
    ModelKernel, NonNegative, Options, PerformanceElement, Picture, Plot, Positive, Probability, ProblemGenerator,
    Problems, Replay, Rows, Run, RunError, Scenario, Schedule, ScheduledAmount, ScheduledProbability,
    ScheduledRate, Score, Series, Source, State, Stepper, Table, Task, Trace, derived, explain, hook,
    in_threads, loop, open_agent, read_text, remark, require, resume, run, say, show, suggest, write_text]
  fourfold.checks: [Failed, Result, check, results]
  fourfold.experiments: [Comparison, Difference, Setting, Trial, compare, contrast, sweep]
  fourfold.kernels: [BOOLS, FLOATS, INDICES, INTS, MODEL, OUT_BOOLS, OUT_FLOATS, OUT_INDICES, OUT_INTS,
    below, choose, helper, is_compiled, kernel, lambda_returns, reseed, runner, uniform]
  fourfold.labs: [Grade, Handout, Mark, Mistake, Work, check, grade, start]
  fourfold_checkers: [AmbiguousMove, Board, Checkers, CheckersRecords, Comment, Fault, IllegalMove, ImpossiblePosition,
    InvalidFen, InvalidMove, Mitchell, Move, Nag, Outcome, Patterns, PdnGame, Ply, Samuel, Setup, parse_pdn,
    read_pdn, replay_all, write_pdn]
  fourfold_data: [RMSE, Accuracy, AccuracyByTerms, AnsweredDataset, Answerer, Answers, BagOfWords, BiasAndX,
    BooleanConcept, ClassificationDataset, Classify, ClassifyTable, ClassifyText, Columns, ConceptAccuracy,
    Conditions, Conjunction, CorpusFile, CurrentInterests, Dataset, Documents, ErrorSurface, Estimate,
    Examples, FindS, Grades, Human, InOrder, Labels, LeastCertain, Literals, MostCertain, Newsreader,
    NoisyLine, PacBound, PassOrFail, Products, Reader, RegressTable, RegressionDataset, Reuters, RuleCounts,
    Rules, SelfLabels, SequentialCovering, Shuffled, SmsSpam, SyntheticCaesarian, Tabular, WordEvidence,
    as_items, cache_folder, confusion, corpus_files, fetch, fetch_all, words]
  fourfold_games: [BOTH, DRAWN, FORCED, LOST, MCTS, QUIET, WIN, WON, WORDS, Agreement, Analysis, ChanceAgreement,
    CompiledGame, Engine, Evaluation, Game, GameFeatures, GameRecord, GameTrace, LambdaReturn, LargestErrors,
    MastersMove, Material, MaterialGame, ObservationTensor, OneHotPositions, OpenSpiel, Opponent, Player,
    Random, RandomOpenings, RecordedGame, RecordedPositions, Saved, Search, SearchingOpponent, Seen, SpielGame,
    StandardStart, Successor, Tournament, TreeStrap, Words, board_values, feedback_on, perft]
  fourfold_games.kernels: [DRAWN, EXPAND, FEATURES, FORCED, LOST, QUIET, STATUS, WON, Store, load, save]
  fourfold_labs: [PracticeSpam]
  fourfold_language: [AdjustedRand, Bracket, BracketF1, ClusteringDataset, ContextWords, DynamicOracle,
    GoldTags, GreedyParser, GreedyTagger, NearestCluster, OwnCluster, Parsed, Parsing, PosTagging, SenseClusters,
    Sentence, TagAccuracy, Tagged, Templates, Use, WordSenses]
  fourfold_learners: [LMS, MLP, Backpropagation, Centres, KMeans, Linear, Logistic, PassiveAggressive,
    Perceptron, Refit, Sklearn]
  fourfold_tictactoe: [OpenLines, SoundMoves, TicTacToe, solve]
  fourfold_worlds: [ACTIONS, NONE, PERCEPTS, TD, AgentProgram, DirtFound, DisplacedStarts, Driver, Drives,
    DrivingTeacher, Dynamics, Environment, Episode, EpsilonGreedy, ExploringStarts, FloorKind, GoalBased,
    Greedy, Grid, Gymnasium, KnownEnvironment, LearnedUtility, ModelBased, MonteCarlo, OneHot, Percept,
    Place, PolicyValue, QLearning, RarelyTried, Reflex, Retina, Return, Sarsa, Softmax, Square, StaysOnRoad,
    Steering, Step, Steps, Tiles, Transition, UtilityBased, Vacuum, VacuumProgram, beside]
components:
  critic:
    dirt-found: []
    driving-teacher: []
    dynamic-oracle: []
    error-surface: []
    gold-tags: []
    human: [answers]
    labels: []
    lambda-return: [lam, discount, values, quiet]
    masters-move: [margin]
    monte-carlo: []
    none: []
    own-cluster: []
    q-learning: [lam]
    reader: []
    sarsa: [lam]
    self-labels: []
    successor: [side]
    td: [lam]
    tree-strap: []
  features:
    bag-of-words: [weighting, pairs, keep, select, bias]
    bias-and-x: []
    columns: [scale, centre, categories]
    conditions: [cuts, categories]
    context-words: [weighting, pairs, keep, select, bias, window]
    floor-kind: []
    literals: []
    mitchell: [view]
    none: []
    observation-tensor: []
    one-hot: []
    one-hot-positions: [symmetric, most_positions]
    open-lines: []
    patterns: []
    products: [degree]
    retina: []
    samuel: []
    templates: [tagging, parsing, cutoff]
    tiles: [tilings, bins, bounds, most]
  hypothesis:
    centres: [features, distance]
    conjunction: [features]
    linear: [features, limit, initial]
    mlp: [features, hidden, activation, limit, spread]
    none: [features]
    rules: [features]
    sklearn: [features, estimator, params]
  learning element:
    backpropagation: [rate, standardise]
    find-s: []
    k-means: [update, starts]
    lms: [rate]
    logistic: [average, rate]
    none: []
    passive-aggressive: [average, c]
    perceptron: [average, margin]
    refit: [incremental, growth]
    sequential-covering: [conditions, rules, beam, significance]
  measure:
    accuracy: [points]
    accuracy-by-terms: [points, sizes, passes]
    adjusted-rand: [points]
    agreement: [points]
    bracket-f1: [points, gold_tags, lengths]
    chance-agreement: [points]
    concept-accuracy: [points, inputs]
    current-interests: [points]
    pac-bound: [points, delta]
    policy-value: [points]
    return: [points, episodes]
    rmse: [points]
    rule-counts: [points]
    sound-moves: [points]
    stays-on-road: [points, drives]
    tag-accuracy: [points]
    tournament: [points, opponent, games, plies, openings, depth, seconds, extend, save]
    word-evidence: [points]
  opponent:
    material: [depth]
    mcts: [simulations, exploration]
    random: []
    saved: [depth, run]
  performance element:
    classify: []
    driver: []
    estimate: []
    goal-based: []
    greedy: []
    greedy-parser: [keep_tags]
    greedy-tagger: []
    learned-utility: [curiosity]
    model-based: [rules]
    nearest-cluster: []
    reflex: [rules]
    search: [depth, extend, seconds, progress, enhance, opponent, side]
    utility-based: [curiosity, beliefs]
  problem generator:
    displaced-starts: [shift, turn, steps]
    epsilon-greedy: [steps, explore]
    exploring-starts: [steps, explore]
    in-order: []
    largest-errors: [explore, fewest, plies, share]
    least-certain: []
    most-certain: []
    none: []
    random-openings: [explore, fewest, plies]
    rarely-tried: [steps, bonus]
    recorded-positions: [explore]
    shuffled: []
    softmax: [steps, temperature]
    standard-start: [explore]
  task:
    boolean-concept: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled,
      unlabelled, concept, variables, relevant, examples, exceptions]
    checkers: []
    checkers-records: [train, test, held_out]
    classify-table: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled,
      unlabelled, target, separator, header, missing, ignore, categorical, decimal, dates]
    classify-text: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled,
      unlabelled, target, separator, header, missing, text]
    grades: [train, test, test_fraction, validation, folds, fold, limit, label_noise, target, separator,
      header, missing, ignore, categorical, decimal, dates]
    grid: [discount, max_steps, values, map, slip, step_reward, squares]
    gymnasium: [discount, max_steps, values, id, settings]
    newsreader: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled, unlabelled,
      target, separator, header, missing, text, phases]
    noisy-line: [train, test, test_fraction, validation, folds, fold, limit, label_noise, examples, noise]
    openspiel: [game]
    parsing: [train, test, test_fraction, validation, folds, fold, limit, label_noise]
    pass-or-fail: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled,
      unlabelled, target, separator, header, missing, ignore, categorical, decimal, dates]
    pos-tagging: [train, test, test_fraction, validation, folds, fold, limit, label_noise, tags]
    practice-spam: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled,
      unlabelled, target, separator, header, missing, text]
    regress-table: [train, test, test_fraction, validation, folds, fold, limit, label_noise, target, separator,
      header, missing, ignore, categorical, decimal, dates]
    reuters: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled, unlabelled,
      target, separator, header, missing, text]
    sense-clusters: [train, test, test_fraction, validation, folds, fold, limit, label_noise, clusters,
      word]
    sms-spam: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled, unlabelled,
      target, separator, header, missing, text]
    steering: [length, radius, noise]
    synthetic-caesarian: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled,
      unlabelled, target, separator, header, missing, ignore, categorical, decimal, dates]
    tic-tac-toe: []
    vacuum: [discount, max_steps, values, width, height, obstacles, dirt, map, dirt_reward, move_cost]
    word-senses: [train, test, test_fraction, validation, folds, fold, limit, label_noise, labelled, unlabelled,
      word]
hooks: [fourfold_components, fourfold_scenarios, fourfold_labs, fourfold_commands, fourfold_templates,
  fourfold_checks, fourfold_check_settings, fourfold_prepare, fourfold_observe]
scenarios: [caesarian-rules, cart-pole, checkers-from-games, checkers-lms, checkers-mlp, checkers-samuel,
  checkers-strong, checkers-td, checkers-textbook, classify-table, classify-text, cliff-q, cliff-sarsa,
  connect-four-openspiel, frozen-lake, grades-classification, grades-regression, grid-4x3, grid-fast,
  grid-monte-carlo, grid-td, keywords, mountain-car, newsreader, parsing, pos-tagging, pos-tagging-penn,
  regress-table, spam, spam-active, spam-bayes, spam-self-training, steering, steering-undisplaced, study-black-swan,
  study-critic, study-error-surface, study-inductive-bias, study-label-noise, study-no-free-lunch, study-overfitting,
  study-pac, study-prior-knowledge, study-problem-generator, taxi, tic-tac-toe, topics, vacuum-goal, vacuum-learning,
  vacuum-model, vacuum-reflex, vacuum-utility, word-senses, word-senses-unsupervised]
