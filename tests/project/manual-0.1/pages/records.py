from fourfold_checkers import parse_pdn, replay_all, write_pdn

games = list(parse_pdn("1. 11-15 {Old Faithful} 22-18 (23-19) 2. 15x22 *"))
records, faults = replay_all(games)
assert games[0].moves == ["11-15", "22-18", "15x22"] and not faults
assert list(parse_pdn(write_pdn(games))) == games
