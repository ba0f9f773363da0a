"""Working a mission out by playing it: the `veteran`'s playbook, and the `expert`'s judgement."""
