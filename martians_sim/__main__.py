from martians_sim.cli import main

main(prog_name="martians-sim")
