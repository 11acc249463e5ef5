package llm

import (
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"stet/domain/fault"
)

// Provider is a kind of model server, and how it differs from the others.
type Provider struct {
	Name  string // as flags and the database spell it
	Label string
	URL   string // its usual address

	capField      string // what it calls the token cap, if not max_tokens
	jsonObject    bool   // it takes response_format json_object, but no schema
	wantsThoughts bool   // it refuses a tool turn that has no reasoning_content
	dropsMessages bool   // it silently leaves out what does not fit its context
}

const (
	openAIName    = "openai"
	anthropicName = "anthropic"
)

// Providers lists them. The first stands for every server that is not named.
var Providers = []Provider{
	{Name: "compatible", Label: "OpenAI-compatible (llama.cpp, vLLM and others)"},
	{Name: anthropicName, Label: "Anthropic", URL: "https://api.anthropic.com"},
	{Name: "deepseek", Label: "DeepSeek", URL: "https://api.deepseek.com/v1", jsonObject: true, wantsThoughts: true},
	{Name: "gemini", Label: "Gemini", URL: "https://generativelanguage.googleapis.com/v1beta/openai"},
	{Name: "ollama", Label: "Ollama", URL: "http://localhost:11434/v1", dropsMessages: true},
	{Name: openAIName, Label: "OpenAI", URL: "https://api.openai.com/v1", capField: "max_completion_tokens"},
	{Name: "openrouter", Label: "OpenRouter", URL: "https://openrouter.ai/api/v1"},
	{Name: "qwen", Label: "Qwen (Alibaba Model Studio)", URL: "https://dashscope.aliyuncs.com/compatible-mode/v1", jsonObject: true},
}

// Config says how to reach a model.
type Config struct {
	Provider string // if empty, the one whose address this is, or else "compatible"
	URL      string // if empty, the provider's usual address
	Model    string
	Key      string
	// Timeout is how long the model's server may stay silent. 0 means DefaultTimeout.
	Timeout time.Duration
}

// DefaultTimeout leaves a model on a small machine time to load and read a page.
const DefaultTimeout = 2 * time.Minute

const maxSetting = 4096

// settle checks a Config and fills in what it leaves out.
func (c Config) settle() (Config, Provider, error) {
	refuse := func(format string, args ...any) (Config, Provider, error) {
		return Config{}, Provider{}, fault.New(fault.InvalidRequest, format, args...)
	}
	c.URL, c.Model, c.Key = strings.TrimRight(strings.TrimSpace(c.URL), "/"), strings.TrimSpace(c.Model), strings.TrimSpace(c.Key)
	if max(len(c.URL), len(c.Model), len(c.Key)) > maxSetting {
		return refuse("a model's address, name and key each hold at most %d bytes", maxSetting)
	}
	found := slices.IndexFunc(Providers, func(p Provider) bool {
		return p.Name == c.Provider || c.Provider == "" && hostOf(p.URL) == hostOf(c.URL)
	})
	if found < 0 && c.Provider != "" {
		return refuse("there is no provider %q; choose one of %s", c.Provider, ProviderNames())
	}
	provider := Providers[max(found, 0)]
	c.Provider = provider.Name
	if c.URL == "" {
		c.URL = provider.URL
	}
	// The address is shown and logged, so it must not be able to hold a secret.
	address, err := url.Parse(c.URL)
	switch {
	case err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https":
		return refuse("give the model's address with http or https, such as http://localhost:11434/v1")
	case address.User != nil || strings.ContainsAny(c.URL, "?#"):
		return refuse("the model's address cannot hold a password, a query or a fragment; give the key by itself")
	case c.Model == "":
		return refuse("give the name of the model, as its provider spells it")
	case strings.ContainsFunc(c.Key, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsControl(r) }):
		return refuse("the key holds a line break or a character that keys do not have; copy it again")
	}
	return c, provider, nil
}

// ProviderNames lists the names for people.
func ProviderNames() string {
	var names []string
	for _, provider := range Providers {
		names = append(names, provider.Name)
	}
	return strings.Join(names, ", ")
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Host
}
