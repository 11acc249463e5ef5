package web

// rule says whom a route serves. The domain enforces it, and TestEveryRouteAgainstEveryRole holds the two together.
// Under every rule, a route tells nothing of a page that its caller cannot see.
type rule string

const (
	anyone     rule = "anyone"     // signed in or not
	members    rule = "members"    // of any role, and their agents
	people     rule = "people"     // of any role, but no agent
	commenters rule = "commenters" // and the roles above, and their agents
	editors    rule = "editors"    // and admins, and their agents
	deciders   rule = "deciders"   // editors and admins, but no agent
	admins     rule = "admins"     // and no agent
)

// proof says how a route's callers show who they are.
type proof string

const (
	bySession proof = "session"
	byToken   proof = "token"
	byEither  proof = "either"
)
