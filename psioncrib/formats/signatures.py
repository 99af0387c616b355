"""The signatures of the rarer files, which identify them before their layouts are imported."""

NATIVE_PROGRAM = b"ImageFileType**\0"
FONT = (b"FON\xe3", b"FN1\xc5", b"FNM\xe1")  # A normal font, a fast font, and a collection.
DATA_FILE = b"OPLDatabaseFile\0"
SOUND = b"ALawSoundFile**\0"
WORD = b"PSIONWPDATAFILE\0"
SHEET = (b"SPREADSHEET\0", b"SPREADSHEETB\0")  # The second is for a sheet with a password.
AGENDA = b"AgendaFileType*\0"
ZIP = (b"PK\3\4", b"PK\5\6", b"PK\7\x08PK\3\4", b"PK00PK\3\4")
DOS_PROGRAM = b"MZ"
RAM_PACK = (b"\xe9", b"\xeb")  # The first byte of a boot sector, which is an 8086 jump.
FLASH_PACK = b"\xa5\xf1"
ROM_DIRECTORY = b"SYS$CTRY.CFO\0\0"  # The first name in every ROM's directory.
