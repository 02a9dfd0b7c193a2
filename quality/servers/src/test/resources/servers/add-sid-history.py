"""Gives an account or group an old SID, as a migration does. Arguments: smb.conf, the account's name, the SID."""
import sys

import ldb
from samba.auth import system_session
from samba.dcerpc import security
from samba.ndr import ndr_pack
from samba.param import LoadParm
from samba.samdb import SamDB

settings_file, account, sid = sys.argv[1:]
settings = LoadParm()
settings.load(settings_file)
directory = SamDB(url=settings.samdb_url(), session_info=system_session(), lp=settings)
change = ldb.Message(directory.search(expression=f"(sAMAccountName={account})", attrs=[])[0].dn)
change["sIDHistory"] = ldb.MessageElement(ndr_pack(security.dom_sid(sid)), ldb.FLAG_MOD_ADD, "sIDHistory")
directory.modify(change)
