<xmlgroups><membership>
<principal scope="GROUP" namespace="n" case-sensitivity-type="EVERYTHING_CASE_INSENSITIVE">hr</principal>
<members><principal scope="USER" principal-type="unqualified">pat@example.com</principal></members>
</membership></xmlgroups>
