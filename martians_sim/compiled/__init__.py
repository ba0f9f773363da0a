"""What any game needs to have its rules compiled: records, `@rule` and keyed chance."""
