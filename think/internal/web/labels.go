package web

import (
	"strings"
	"time"

	"think-mcp/think/internal/client"
	"think-mcp/think/internal/home"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/store"
)

// A source says where thoughts came from, in the form to show.
type source struct {
	Session     string `json:"session"` // the session's key, to ask for them by
	ShortID     string `json:"shortId"`
	Client      string `json:"client"`
	Project     string `json:"project"`
	ProjectName string `json:"projectName"`
}

func (v *Viewer) showSource(session, clientName, project string) source {
	path := v.showPath(project)
	_, name := splitPath(path)
	return source{
		Session:     formatSessionKey(store.NewSessionKey(session, clientName)),
		ShortID:     render.Line(store.ShortID(session)),
		Client:      render.Line(client.Label(clientName)),
		Project:     path,
		ProjectName: name,
	}
}

func (v *Viewer) showPath(path string) string { return render.Line(home.Shorten(path, v.home)) }

// showProject puts a folder's name before its parent, since a menu cuts off the end of a long label.
func (v *Viewer) showProject(project string) string {
	parent, name := splitPath(v.showPath(project))
	if parent == "" {
		return name
	}
	return name + " · " + parent
}

// splitPath takes either separator, as the log may come from another system.
func splitPath(path string) (parent, name string) {
	i := strings.LastIndexAny(path, `/\`)
	if i <= 0 || i == len(path)-1 {
		return "", path
	}
	return path[:i], path[i+1:]
}

// showTime returns a time as the commands show it, so that days are the same in both.
func showTime(t time.Time) string { return t.Local().Format(time.DateTime) }
