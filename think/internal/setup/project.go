package setup

import (
	"cmp"
	"path/filepath"
	"slices"

	"think-mcp/think/internal/configfile"
	"think-mcp/think/internal/disk"
)

// projectFiles are the files by which a project adds to the user's set-up. They are
// checked, but never edited.
type projectFiles struct {
	config   string   // in the project's folder, as the settings are
	settings []string // of the same form as the user's

	// section is the key in the user's config that holds an object for each project.
	section string
}

// A project is what a client reads when it is started in the working folder.
type project struct {
	shared   *entry // in the project's own config
	private  *entry // in the project's section of the user's config
	settings []*configfile.File
	section  configfile.Path
}

func (s *setup) readProject() error {
	files := s.client.project
	if files.config == "" || s.system.WorkDir == "" {
		return nil
	}
	folder := s.projectFolder()

	s.project.section = configfile.Path{files.section, filepath.ToSlash(folder)}
	private := entry{format: s.client.entry, file: s.entry.file, section: s.project.section}
	if private.exists() {
		s.project.private = &private
	}

	config, err := s.system.Store().Open(filepath.Join(folder, files.config))
	if err != nil {
		return err
	}
	shared := entry{format: s.client.entry, file: config}
	if shared.exists() {
		s.project.shared = &shared
	}

	for _, name := range files.settings {
		file, err := s.system.Store().Open(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		// In the home directory, they are the user's own.
		if file.Existed && !disk.SameFile(file.Path, s.settings.Path) {
			s.project.settings = append(s.project.settings, file)
		}
	}
	return nil
}

// projectFolder returns the nearest folder that has a project's config or is the top
// of a repository, or else the working folder.
func (s *setup) projectFolder() string {
	for _, folder := range foldersUpFrom(s.system.WorkDir) {
		if exists(filepath.Join(folder, s.client.project.config)) || exists(filepath.Join(folder, ".git")) {
			return folder
		}
	}
	return s.system.WorkDir
}

// entryInProject returns the entry that takes the place of the user's own here, or nil.
func (s *setup) entryInProject() *entry { return cmp.Or(s.project.private, s.project.shared) }

// allSettings returns the user's settings, and then the project's.
func (s *setup) allSettings() []*configfile.File {
	return append([]*configfile.File{s.settings}, s.project.settings...)
}

// isFromProject reports whether a file may have come with a repository, so that what
// it says is not to be trusted.
func (s *setup) isFromProject(file *configfile.File) bool {
	isSharedConfig := s.project.shared != nil && file == s.project.shared.file
	return isSharedConfig || slices.Contains(s.project.settings, file)
}

// foldersUpFrom returns a folder, its parent, and so on to the root.
func foldersUpFrom(folder string) []string {
	folders := []string{folder}
	for filepath.Dir(folder) != folder {
		folder = filepath.Dir(folder)
		folders = append(folders, folder)
	}
	return folders
}
