"""Stores the Windows ACL of each line of acls.tsv, as samba-tool ntacl set does for one file."""
from samba.auth_util import system_session_unix
from samba.dcerpc import security
from samba.samba3 import param, smbd

param.get_context().load("smb.conf")
parts = security.SECINFO_OWNER | security.SECINFO_GROUP | security.SECINFO_DACL
with open("acls.tsv", encoding="utf-8") as lines:
    for line in lines:
        path, sddl = line.rstrip("\n").split("\t")
        descriptor = security.descriptor.from_sddl(sddl, security.dom_sid("S-1-5-21-1-2-3"))
        smbd.set_nt_acl(path, parts, descriptor, system_session_unix(), service="hr")
