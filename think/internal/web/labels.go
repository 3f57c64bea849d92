package web

import (
	"strings"
	"time"

	"think-mcp/think"
	"think-mcp/think/internal/client"
	"think-mcp/think/internal/home"
	"think-mcp/think/internal/render"
	"think-mcp/think/internal/store"
)

// A source says where thoughts came from, in the form to show.
type source struct {
	Session   string `json:"session"` // the session's key, to ask for them by
	ShortID   string `json:"shortId"`
	Client    string `json:"client"`
	Project   string `json:"project"`
	Repo      string `json:"repo"`
	RepoName  string `json:"repoName"` // until the overview tells it from others of that name
	Subfolder string `json:"subfolder"`
	Branch    string `json:"branch"`
}

func (v *Viewer) showSource(t think.Thought) source {
	repo := store.RepoOf(t)
	s := source{
		Session: formatSessionKey(store.SessionOf(t)),
		ShortID: render.Line(store.ShortID(t.Session)),
		Client:  render.Line(client.Label(t.Client)),
		Project: v.showPath(t.Project),
		Repo:    v.repoPath(repo),
		Branch:  render.Line(t.Branch),
	}
	_, s.RepoName = splitPath(s.Repo)
	s.Subfolder = subfolder(s.Project, v.showPath(repo))
	return s
}

// subfolder returns the part of project below repo, from its first separator. It leaves
// out a hidden one, which is where clients keep their worktrees.
func subfolder(project, repo string) string {
	rest, isInside := strings.CutPrefix(project, repo)
	name := strings.TrimLeft(rest, separators)
	if !isInside || name == rest || strings.HasPrefix(name, ".") {
		return ""
	}
	return rest
}

// distinctNames names each path by the shortest end that no other has, such as acme/app.
func distinctNames(paths []string) map[string]string {
	uses := map[string]int{}
	for _, path := range paths {
		for _, end := range endsOf(path) {
			uses[end]++
		}
	}
	names := map[string]string{}
	for _, path := range paths {
		for _, end := range endsOf(path) {
			names[path] = end
			if uses[end] == 1 {
				break
			}
		}
	}
	return names
}

// endsOf returns a path's last name, its last two, and so on up to all of it.
func endsOf(path string) []string {
	var ends []string
	for parent, _ := splitPath(path); parent != ""; parent, _ = splitPath(parent) {
		ends = append(ends, path[len(parent)+1:])
	}
	return append(ends, path)
}

func (v *Viewer) showPath(path string) string { return render.Line(home.Shorten(path, v.home)) }

// repoPath is showPath for a repository. One in shop/.bare goes by the name shop.
func (v *Viewer) repoPath(repo string) string {
	if parent, name := splitPath(repo); name == ".bare" {
		repo = parent
	}
	return v.showPath(repo)
}

// showRepo puts a folder's name before its parent, since a menu cuts off the end of a long label.
func (v *Viewer) showRepo(repo string) string {
	parent, name := splitPath(v.repoPath(repo))
	if parent == "" {
		return name
	}
	return name + " · " + parent
}

// separators are those of every system, as the log may come from another.
const separators = `/\`

func splitPath(path string) (parent, name string) {
	i := strings.LastIndexAny(path, separators)
	if i <= 0 || i == len(path)-1 {
		return "", path
	}
	return path[:i], path[i+1:]
}

// showTime returns a time as the commands show it, so that days are the same in both.
func showTime(t time.Time) string { return t.Local().Format(time.DateTime) }
