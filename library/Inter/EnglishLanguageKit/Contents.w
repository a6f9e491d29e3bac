Title: EnglishLanguageKit

Sections
	Names
