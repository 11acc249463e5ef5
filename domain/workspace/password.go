package workspace

import (
	"runtime"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"

	"stet/domain/fault"
)

const (
	minPassword = 8
	maxPassword = 1024
)

// PasswordCost is the least that OWASP's password storage guide allows for argon2id. Only tests lower it.
var PasswordCost = &argon2id.Params{Memory: 19 * 1024, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// hashing bounds the memory that a burst of sign-ins can take.
var hashing = make(chan struct{}, runtime.GOMAXPROCS(0))

func hashPassword(password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < minPassword || length > maxPassword {
		return "", fault.New(fault.InvalidRequest, "the password must have %d to %d characters", minPassword, maxPassword)
	}
	hashing <- struct{}{}
	defer func() { <-hashing }()
	return argon2id.CreateHash(password, PasswordCost)
}

// passwordMatches takes as long with no hash as with one, so that the time does not tell who is a member.
func passwordMatches(password, hash string) (bool, error) {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	if hash == "" {
		_, err := argon2id.CreateHash(password, PasswordCost)
		return false, err
	}
	return argon2id.ComparePasswordAndHash(password, hash)
}
