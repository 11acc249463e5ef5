package workspace

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"stet/domain/fault"
	"stet/domain/store"
)

// UnnamedToken is the name of a personal token that was given none.
const UnnamedToken = "Personal token"

// MaxTokenDays is the longest life of a token that expires.
const MaxTokenDays = 3650

// useGrain is how often a token's last use is noted, so that reads do not each cost a write.
const useGrain = time.Minute

var errNoToken = fault.New(fault.NotFound, "you have no such token; it may have been revoked")

// Grant asks for a token.
type Grant struct {
	Name     string // the agent's, or a personal token's label
	ForAgent bool
	Allowed  []string // an agent's switches
	Days     int      // until it expires; 0 for never
}

// Token is what is kept of a token. Its secret is not.
type Token struct {
	ID, Name                     string
	ForAgent                     bool
	Allowed                      []string
	CreatedAt, ExpiresAt, UsedAt store.Time // the last two are 0 for never

	memberID string
}

// Expired reports whether the token's time is up.
func (t Token) Expired() bool { return t.ExpiresAt != 0 && t.ExpiresAt <= store.Now() }

// Agent returns who acts through the token: nobody but the person, if it is personal.
func (t Token) Agent() Agent {
	if !t.ForAgent {
		return Agent{}
	}
	return Agent{Name: t.Name, TokenID: t.ID, Allowed: t.Allowed}
}

const selectTokens = `SELECT id, member_id, name, for_agent, allowed, created_at, expires_at, used_at FROM tokens `

func tokenColumns(t *Token) []any {
	return []any{&t.ID, &t.memberID, &t.Name, &t.ForAgent, store.JSON(&t.Allowed), &t.CreatedAt, &t.ExpiresAt, &t.UsedAt}
}

// AddToken makes a token for a member, or for an agent of theirs. Only its
// digest is kept, so it cannot be shown again.
func (s *Service) AddToken(ctx context.Context, member Member, grant Grant) (string, error) {
	name, err := line("the token's name", grant.Name, 100)
	switch {
	case err != nil:
		return "", err
	case grant.ForAgent && name == "":
		return "", fault.New(fault.InvalidRequest, "give the agent a name, which reviewers will see")
	case !grant.ForAgent && len(grant.Allowed) > 0:
		return "", fault.New(fault.InvalidRequest, "a personal token has no switches; make it an agent's")
	case grant.Days < 0 || grant.Days > MaxTokenDays:
		return "", fault.New(fault.InvalidRequest, "a token lasts from 1 to %d days, or 0 for no end", MaxTokenDays)
	}
	secret, now := "stet_"+rand.Text(), store.Now()
	var expiresAt store.Time
	if grant.Days > 0 {
		expiresAt = now.Add(time.Duration(grant.Days) * 24 * time.Hour)
	}
	return secret, s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(`INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)`,
			store.NewID(), digest(secret), member.ID, cmp.Or(name, UnnamedToken), grant.ForAgent, store.JSON(grant.Allowed), now, expiresAt)
	})
}

// Tokens lists a member's tokens, the newest first.
func (s *Service) Tokens(ctx context.Context, member Member) ([]Token, error) {
	return store.All(ctx, s.db, tokenColumns, selectTokens+`WHERE member_id = ? ORDER BY created_at DESC, id`, member.ID)
}

// RevokeToken ends one of a member's tokens. What its agent has staged still waits for review.
func (s *Service) RevokeToken(ctx context.Context, member Member, id string) error {
	return s.changeToken(ctx, `DELETE FROM tokens WHERE id = ? AND member_id = ?`, id, member.ID)
}

func (s *Service) changeToken(ctx context.Context, statement string, args ...any) error {
	return s.changeRights(ctx, func(tx *store.Tx) error { return mustAffect(tx, errNoToken, statement, args...) })
}

// ByToken returns who a token stands for. workspaceID may be empty for a member of only one.
func (s *Service) ByToken(ctx context.Context, secret, workspaceID string) (Caller, error) {
	token, err := store.One(ctx, s.db, fault.New(fault.Unauthorized, "the token is not valid, or was revoked; make one in Settings or with `stet token add`"),
		tokenColumns, selectTokens+`WHERE hash = ?`, digest(secret))
	if err != nil {
		return Caller{}, err
	}
	if token.Expired() {
		return Caller{}, fault.New(fault.Unauthorized, "the token has expired; make another in Settings or with `stet token add`")
	}
	if now := store.Now(); now > token.UsedAt.Add(useGrain) {
		s.db.Later(func(tx *store.Tx) error { return tx.Exec(`UPDATE tokens SET used_at = ? WHERE id = ?`, now, token.ID) })
	}
	in, err := callers(ctx, s.db, token.memberID)
	if err != nil {
		return Caller{}, err
	}
	if workspaceID == "" && len(in) > 1 {
		choices := make([]string, len(in))
		for i, there := range in {
			choices[i] = fmt.Sprintf("%s (%s)", there.Workspace.ID, there.Workspace.Name)
		}
		return Caller{}, fault.New(fault.InvalidRequest, "you belong to several workspaces; name one in X-Workspace-Id or --workspace: %s", strings.Join(choices, ", "))
	}
	for _, caller := range in {
		if workspaceID == "" || caller.Workspace.ID == workspaceID {
			caller.Agent = token.Agent()
			return caller, nil
		}
	}
	return Caller{}, fault.New(fault.Forbidden, "you are no member of the workspace %.40q; check X-Workspace-Id", workspaceID)
}
