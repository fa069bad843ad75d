from fourfold_checkers import Board

board = Board().play("11-15").play("22-18")
print(board, [str(move) for move in board.legal_moves])
print(Board.from_fen("W:W24:B10,19").play("24x15x6").outcome())
