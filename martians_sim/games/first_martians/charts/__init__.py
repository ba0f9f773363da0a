"""The First Martians report and scenario sheet, as blocks for `martians_sim.report` to set."""
