from martians_sim.cli import launch

launch()
