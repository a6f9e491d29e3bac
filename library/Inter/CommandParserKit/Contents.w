Title: CommandParserKit

Sections
	Parser
