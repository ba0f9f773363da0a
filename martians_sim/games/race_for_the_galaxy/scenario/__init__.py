"""What a scenario file may say, and what is wrong or odd about one."""
