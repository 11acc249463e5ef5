package llm

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"

	"stet/domain/fault"
)

func keyCipher(secret string) (cipher.AEAD, error) {
	key, err := hkdf.Key(sha256.New, []byte(secret), nil, "stet model keys", 32)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// binding is sealed with a key, which then opens for no other workspace or address.
func (m savedModel) binding() []byte { return []byte(m.workspaceID + " " + m.url) }

func (s *Service) seal(m savedModel, key string) string {
	if key == "" {
		return ""
	}
	return base64.StdEncoding.EncodeToString(s.keys.Seal(nil, nil, []byte(key), m.binding()))
}

func (s *Service) unseal(m savedModel) (string, error) {
	if m.sealedKey == "" {
		return "", nil
	}
	key, err := base64.StdEncoding.DecodeString(m.sealedKey)
	if err == nil {
		key, err = s.keys.Open(nil, nil, key, m.binding())
	}
	if err != nil {
		return "", fault.New(fault.NoModel, "the model's key was stored under another server secret; an admin must enter it again in Settings")
	}
	return string(key), nil
}
