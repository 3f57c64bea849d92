package configfile

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// A Path leads to a value in a file. Its steps are keys and list indexes.
type Path []string

// End is a path's last step when it leads to the place after a list's last item.
const End = "-"

// To returns the path that goes on from p.
func (p Path) To(steps ...string) Path { return slices.Concat(p, steps) }

// At returns the path of an item in the list at p.
func (p Path) At(index int) Path { return p.To(strconv.Itoa(index)) }

func (p Path) String() string { return strings.Join(p, ".") }

// Parent returns the path of the object or the list that p leads into.
func (p Path) Parent() Path { return p[:len(p)-1] }

func (p Path) last() string { return p[len(p)-1] }

func (p Path) hasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// An Object is a JSON object or a TOML table whose keys keep their order.
type Object []Member

// A Member is a key of an [Object], and its value.
type Member struct {
	Key   string
	Value any
}

// With returns the object with one more member.
func (o Object) With(key string, value any) Object {
	return slices.Concat(o, Object{{key, value}})
}

// MarshalJSON implements [json.Marshaler].
func (o Object) MarshalJSON() ([]byte, error) {
	members := make([]string, len(o))
	for i, member := range o {
		members[i] = Compact(member.Key) + ":" + Compact(member.Value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// Compact returns a value as JSON on one line.
func Compact(value any) string { return encode(value, "", "") }

// Indented returns a value as JSON, indented by two spaces.
func Indented(value any) string { return encode(value, "", defaultIndent) }

// encode returns a value as JSON, on one line if there is no indent.
func encode(value any, prefix, indent string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if indent != "" {
		encoder.SetIndent(prefix, indent)
	}
	_ = encoder.Encode(value) // strings, booleans, lists and objects always encode
	return strings.TrimSuffix(out.String(), "\n")
}
