"""The bundled scenarios, installed as the package `martians_sim_scenarios`."""
