Title: BasicInformKit

Sections
	Values
	Rules
