package web

import "stet/domain/workspace"

// At the real cost, hashing passwords is a third of these tests' work. The tests that start the program pay it.
func init() { workspace.PasswordCost.Memory, workspace.PasswordCost.Iterations = 8, 1 }
