"""The First Martians report, as blocks for `martians_sim.report` to set, and the board as HTML."""
