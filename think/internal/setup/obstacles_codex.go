package setup

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// codexTrustKey is the table in config.toml where Codex notes which hooks it trusts.
const codexTrustKey = "state"

func codexHooksInTwoFiles(s *setup) []Finding {
	isEvent := func(key string) bool { return key != codexTrustKey }
	configHasHooks := slices.ContainsFunc(s.entry.file.Keys(keys("hooks")), isEvent)
	if !configHasHooks || len(s.ourHooks()) == 0 {
		return nil
	}
	return []Finding{caveat(hookPart, "Codex warns at each start that hooks are in two files; move those in %s to %s",
		s.nameOf(s.entry.file), s.nameOf(s.settings))}
}

func codexHookNotTrusted(s *setup) []Finding {
	config := s.entry.file
	for _, h := range s.ourHooks() {
		position := fmt.Sprintf("%s:%s:%d:%d", h.file.Path, snakeCase(h.event), h.groupIndex, h.handlerIndex)
		state := keys("hooks", codexTrustKey, position)
		if config.Get(state.To("enabled")) == false {
			return []Finding{problem(hookPart, "it is switched off in %s; switch it on with /hooks in Codex", s.nameOf(config))}
		}
		if config.Get(state.To("trusted_hash")) == nil {
			return []Finding{caveat(hookPart, "Codex has yet to trust it; start Codex, and trust the hook when it asks")}
		}
	}
	return nil
}

// snakeCase returns "post_tool_use" for "PostToolUse".
func snakeCase(name string) string {
	innerCapital := regexp.MustCompile(`\B[A-Z]`)
	return strings.ToLower(innerCapital.ReplaceAllString(name, "_$0"))
}
